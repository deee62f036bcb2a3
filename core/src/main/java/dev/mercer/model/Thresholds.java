package dev.mercer.model;

import dev.mercer.certificate.Conformal;
import dev.mercer.certificate.Delta;
import dev.mercer.internal.columns.Names;
import dev.mercer.internal.text.Words;
import dev.mercer.model.Uncertainty.Intervals;
import dev.mercer.model.Uncertainty.LabelSets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Conformal thresholds, set from scored rows.
 *
 * @param reached whether they reach the wanted coverage, which infinite ones may not: no set holds an unseen label
 * @param notes why some of them are infinite
 */
record Thresholds(Uncertainty uncertainty, boolean reached, List<String> notes) {
    /** The widest that any sample needs: at the PAC rank for a {@code guarantee}, and otherwise at the marginal one. */
    static Thresholds set(List<Scored> samples, Yardstick yardstick, boolean guarantee, long seed) {
        return samples.stream()
                .map(sample -> set(sample, yardstick, guarantee, seed))
                .reduce(Thresholds::wider)
                .orElseThrow();
    }

    private Thresholds wider(Thresholds other) {
        Uncertainty both;
        if (uncertainty instanceof LabelSets sets) {
            List<Double> others = ((LabelSets) other.uncertainty).thresholds();
            both = new LabelSets(
                    sets.calibration(),
                    IntStream.range(0, others.size())
                            .mapToObj(code ->
                                    Math.max(others.get(code), sets.thresholds().get(code)))
                            .toList());
        } else {
            Intervals others = (Intervals) other.uncertainty;
            both = others.threshold() > ((Intervals) uncertainty).threshold() ? others : uncertainty;
        }
        return new Thresholds(both, reached && other.reached, other.notes.isEmpty() ? notes : other.notes);
    }

    private static Thresholds set(Scored scored, Yardstick yardstick, boolean guarantee, long seed) {
        Uncertainty unset = scored.answers().uncertainty();
        if (unset instanceof LabelSets sets && yardstick.perClass()) {
            return perClass(sets, scored, yardstick, guarantee, seed);
        }
        double threshold = threshold(scored.scores(seed), yardstick, guarantee, yardstick.delta());
        int classes = scored.answers().target().outputs();
        Uncertainty uncertainty = unset instanceof LabelSets sets
                ? new LabelSets(sets.calibration(), Collections.nCopies(classes, threshold))
                : new Intervals(((Intervals) unset).spread(), threshold);
        if (Double.isFinite(threshold)) {
            return new Thresholds(uncertainty, true, List.of());
        }
        long needed = needed(yardstick, guarantee, yardstick.delta());
        String cause = scored.units().count() < needed
                ? shortfall(scored, yardstick, guarantee)
                : "Too many of the scored rows have a label that no training row has";
        String effect = unset instanceof LabelSets ? "every set holds every label." : "the intervals are unbounded.";
        return new Thresholds(uncertainty, false, List.of(cause + ", so " + effect));
    }

    /** The fewest held-out units that guarantee the coverage over all rows. */
    static long guaranteeNeeds(Yardstick yardstick) {
        return needed(yardstick, true, yardstick.delta());
    }

    /** Says how many rows the coverage needs, and how many there are. */
    static String shortfall(Scored scored, Yardstick yardstick, boolean guarantee) {
        return "To " + (guarantee ? "guarantee " : "estimate ")
                + Words.percent(yardstick.coverage().value())
                + " coverage takes at least " + needed(yardstick, guarantee, yardstick.delta())
                + (guarantee ? " held-out " : " ") + (scored.units().grouped() ? "groups" : "rows")
                + ", and there are " + scored.units().count();
    }

    private static Thresholds perClass(
            LabelSets sets, Scored scored, Yardstick yardstick, boolean guarantee, long seed) {
        List<String> labels = scored.answers().target().classes().orElseThrow().list();
        Delta delta = yardstick.delta().dividedBy(labels.size());
        List<Double> thresholds = new ArrayList<>();
        List<String> scarce = new ArrayList<>();
        for (int code = 0; code < labels.size(); code++) {
            double[] scores = scored.select(scored.rowsOfClass(code)).scores(seed);
            thresholds.add(threshold(scores, yardstick, guarantee, delta));
            if (Double.isInfinite(thresholds.get(code))) {
                scarce.add(labels.get(code));
            }
        }
        String note = "Every set holds " + Names.listed(scarce) + ": coverage for each class takes at least "
                + needed(yardstick, guarantee, delta) + (guarantee ? " held-out " : " ")
                + (scored.units().grouped() ? "groups" : "rows") + " of each.";
        return new Thresholds(
                new LabelSets(sets.calibration(), thresholds), true, scarce.isEmpty() ? List.of() : List.of(note));
    }

    private static double threshold(double[] scores, Yardstick yardstick, boolean guarantee, Delta delta) {
        return guarantee
                ? Conformal.pacThreshold(scores, yardstick.coverage(), delta)
                : Conformal.marginalThreshold(scores, yardstick.coverage());
    }

    private static long needed(Yardstick yardstick, boolean guarantee, Delta delta) {
        return guarantee
                ? Conformal.pacRowsNeeded(yardstick.coverage(), delta)
                : Conformal.marginalRowsNeeded(yardstick.coverage());
    }
}
