package dev.mercer.internal.uncertainty;

import dev.mercer.certificate.Conformal;
import dev.mercer.certificate.Delta;
import dev.mercer.internal.columns.Names;
import dev.mercer.internal.response.ClassResponse;
import dev.mercer.internal.response.Response;
import dev.mercer.internal.text.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Conformal thresholds, one for each output, set from scored rows.
 *
 * @param reached whether they reach the wanted coverage, which infinite ones may not: no set holds an unseen label
 * @param eachClass whether they reach it in each class apart
 * @param notes why some of them are infinite
 */
public record Thresholds(List<Double> values, boolean reached, boolean eachClass, List<String> notes) {
    /** With classes more uneven than this, one figure for all rows can hide a class that is always missed. */
    public static final double UNBALANCED_RATIO = 2.5;

    /** The widest that any sample needs: at the PAC rank for a {@code guarantee}, and otherwise at the marginal one. */
    public static Thresholds set(List<Scored> samples, Yardstick yardstick, boolean guarantee, long seed) {
        return samples.stream()
                .map(sample -> set(sample, yardstick, guarantee, seed))
                .reduce(Thresholds::wider)
                .orElseThrow();
    }

    private Thresholds wider(Thresholds other) {
        List<Double> both = IntStream.range(0, values.size())
                .mapToObj(output -> Math.max(values.get(output), other.values.get(output)))
                .toList();
        return new Thresholds(
                both,
                reached && other.reached,
                eachClass && other.eachClass,
                other.notes.isEmpty() ? notes : other.notes);
    }

    private static Thresholds set(Scored scored, Yardstick yardstick, boolean guarantee, long seed) {
        Response target = scored.answers().target();
        if (target instanceof ClassResponse classes && yardstick.perClass()) {
            return perClass(classes.labels().list(), scored, yardstick, guarantee, seed);
        }
        double threshold = threshold(scored.scores(seed), yardstick, guarantee, yardstick.delta());
        List<Double> values = Collections.nCopies(target.outputs(), threshold);
        if (Double.isFinite(threshold)) {
            return target instanceof ClassResponse && unbalanced(scored, target.outputs())
                    ? widened(threshold, scored, yardstick, guarantee, seed)
                    : new Thresholds(values, true, false, List.of());
        }
        long needed = needed(yardstick, guarantee, yardstick.delta());
        String cause = scored.units().count() < needed
                ? shortfall(scored, yardstick, guarantee)
                : "Too many of the scored rows "
                        + target.match(
                                numbers -> "lie beyond the limits of the training rows' targets",
                                classes -> "have a label that no training row has");
        String effect =
                target.match(numbers -> "the intervals are unbounded.", classes -> "every set holds every label.");
        return new Thresholds(values, false, false, List.of(cause + ", so " + effect));
    }

    /** The fewest held-out units that guarantee the coverage over all rows. */
    public static long guaranteeNeeds(Yardstick yardstick) {
        return needed(yardstick, true, yardstick.delta());
    }

    /** Says how many rows the coverage needs, and how many there are. */
    public static String shortfall(Scored scored, Yardstick yardstick, boolean guarantee) {
        return "To " + (guarantee ? "guarantee " : "estimate ")
                + Words.percent(yardstick.coverage().value())
                + " coverage takes at least " + needed(yardstick, guarantee, yardstick.delta())
                + (guarantee ? " held-out " : " ") + (scored.units().grouped() ? "groups" : "rows")
                + ", and there are " + scored.units().count();
    }

    private static boolean unbalanced(Scored scored, int classes) {
        IntSummaryStatistics sizes = IntStream.range(0, classes)
                .map(code -> scored.rowsOfClass(code).length)
                .summaryStatistics();
        return sizes.getMax() > UNBALANCED_RATIO * sizes.getMin();
    }

    /** Covers each class as far as its rows allow. Sets only grow, so they still cover all rows as {@code overall} does. */
    private static Thresholds widened(
            double overall, Scored scored, Yardstick yardstick, boolean guarantee, long seed) {
        int classes = scored.answers().target().outputs();
        Delta delta = yardstick.delta().dividedBy(classes);
        List<Double> thresholds = new ArrayList<>();
        boolean eachClass = true;
        for (int code = 0; code < classes; code++) {
            double[] scores = scored.select(scored.rowsOfClass(code)).scores(seed);
            double own = threshold(scores, yardstick, guarantee, delta);
            eachClass &= Double.isFinite(own);
            own = Double.isFinite(own) ? own : threshold(scores, yardstick, false, delta);
            thresholds.add(Double.isFinite(own) ? Math.max(own, overall) : overall);
        }
        return new Thresholds(thresholds, true, eachClass, List.of());
    }

    private static Thresholds perClass(
            List<String> labels, Scored scored, Yardstick yardstick, boolean guarantee, long seed) {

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
        return new Thresholds(thresholds, true, true, scarce.isEmpty() ? List.of() : List.of(note));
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
