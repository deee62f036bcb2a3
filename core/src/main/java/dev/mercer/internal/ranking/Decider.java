package dev.mercer.internal.ranking;

import dev.mercer.certificate.Binomial;
import dev.mercer.certificate.Conformal;
import dev.mercer.certificate.Coverage;
import dev.mercer.certificate.Decision;
import dev.mercer.certificate.Delta;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.statistics.BinaryKl;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.internal.text.Words;
import dev.mercer.internal.uncertainty.Cutoff;
import dev.mercer.internal.uncertainty.Scored;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/**
 * Chooses a threshold from the judging rows, in such a way that the same rows can bound what it is chosen for.
 *
 * @param samples those rows under every reading
 * @param guarantee whether they can carry one
 */
public record Decider(List<Scored> samples, int positive, boolean guarantee, Delta delta) {
    /** Thresholds are rounded to the digits that are printed, so that a reader flags the same rows. */
    private static final MathContext DIGITS = new MathContext(3, RoundingMode.FLOOR);

    /** Each threshold that is tested for precision flags this many times the rows of the one before. */
    private static final double STEP = 1.02;

    /**
     * A threshold, and what is known of it.
     *
     * @param bound on a recall or a precision. That on a cost needs no care, since the rows have no say in its threshold
     * @param shortfall why the aim was not reached, and what would reach it
     */
    public record Choice(Cutoff cutoff, OptionalDouble bound, Optional<Note> shortfall) {}

    /** {@code training} are training rows, each predicted without its own help. */
    public Choice choose(Decision.Aim aim, Scored training) {
        if (aim instanceof Decision.Costs costs) {
            double even = costs.falsePositive() / (costs.falsePositive() + costs.falseNegative());
            return new Choice(new Cutoff(aim, positive, rounded(even)), OptionalDouble.empty(), Optional.empty());
        }
        List<Events> rows = samples.stream()
                .map(sample -> Events.of(sample, positive).independent())
                .toList();
        return aim instanceof Decision.Recall recall
                ? forRecall(recall, rows)
                : forPrecision((Decision.Precision) aim, rows, Events.of(training, positive));
    }

    /** An order statistic of the events' scores, as a conformal threshold is. */
    private Choice forRecall(Decision.Recall aim, List<Events> rows) {
        Coverage wanted = new Coverage(aim.least());
        double threshold = 1;
        double bound = aim.least();
        int fewest = Integer.MAX_VALUE;
        for (Events sample : rows) {
            double[] scores = sample.scoresOf(true);
            Arrays.sort(scores);
            int count = scores.length;
            OptionalInt rank =
                    guarantee ? Conformal.pacRank(count, wanted, delta) : Conformal.marginalRank(count, wanted);
            threshold = Math.min(threshold, count == 0 ? 0 : scores[count - rank.orElse(count)]);
            if (rank.isEmpty()) {
                fewest = Math.min(fewest, count);
                bound = Math.min(bound, count == 0 ? 1 : 1 - Binomial.upperBound(0, count, delta));
            }
        }
        Optional<Note> shortfall = Optional.empty();
        if (fewest < Integer.MAX_VALUE) {
            long needed = guarantee ? Conformal.pacRowsNeeded(wanted, delta) : Conformal.marginalRowsNeeded(wanted);
            shortfall = Optional.of(Note.of(
                    "To %s a recall of %s takes at least %s %s of the class to judge by, and there are %s%s.",
                    guarantee ? "guarantee" : "estimate",
                    Words.percent(aim.least()),
                    needed,
                    units(),
                    fewest,
                    fewest == 0
                            ? ", so every row is flagged"
                            : "; that is " + heldOut((double) needed / fewest)
                                    + ". The threshold flags all that there are"));
        }
        return new Choice(new Cutoff(aim, positive, rounded(threshold)), guaranteed(bound), shortfall);
    }

    /**
     * Tests ever lower thresholds at the full δ, and stops at the first failure: Learn then Test (Angelopoulos et al. 2021).
     * The training rows fix the sequence. If its first test fails, that test's own bound is what can be had.
     */
    private Choice forPrecision(Decision.Precision aim, List<Events> rows, Events training) {
        int count =
                rows.stream().mapToInt(sample -> sample.scores().length).min().orElseThrow();
        double[] sequence = sequence(training.roc(), Math.min(count, training.scores().length), aim.least());
        List<Roc> curves = rows.stream().map(Events::roc).toList();
        DoubleUnaryOperator had = threshold -> IntStream.range(0, rows.size())
                .mapToDouble(i ->
                        precisionAtLeast(curves.get(i), threshold, rows.get(i).scores().length))
                .min()
                .orElseThrow();
        int passed = 0;
        while (passed < sequence.length && had.applyAsDouble(sequence[passed]) >= aim.least()) {
            passed++;
        }
        Cutoff cutoff = new Cutoff(aim, positive, sequence[Math.max(passed - 1, 0)]);
        return passed > 0
                ? new Choice(cutoff, guaranteed(aim.least()), Optional.empty())
                : new Choice(
                        cutoff,
                        guaranteed(had.applyAsDouble(sequence[0])),
                        Optional.of(shortOf(aim, curves.get(0), sequence[0], count)));
    }

    /** Falling thresholds, from the one that {@code rows} like the training ones are likeliest to pass. */
    private double[] sequence(Roc training, int rows, double wanted) {
        double[] thresholds = IntStream.iterate(
                        1, point -> point <= training.last(), point -> (int) Math.ceil(point * STEP))
                .mapToDouble(point -> rounded(training.threshold(point)))
                .distinct()
                .toArray();
        double[] promise = Matrices.map(thresholds, threshold -> {
            int point = training.at(threshold);
            double least = precisionAtLeast(training, threshold, rows);
            return least < wanted
                    ? least
                    : 1 + (training.precision(point) - wanted) * Math.sqrt(training.flagged(point));
        });
        int first = Indices.sortedBy(promise.length, i -> -promise[i])[0];
        return Arrays.copyOfRange(thresholds, first, thresholds.length);
    }

    /** Clopper and Pearson's bound for a curve of so many rows; with no guarantee, the observed precision. */
    private double precisionAtLeast(Roc roc, double threshold, int rows) {
        int point = roc.at(threshold);
        int flagged = (int) Math.round(roc.flagged(point) * rows);
        if (flagged == 0) {
            return 0;
        }
        int wrong = (int) Math.round((1 - roc.precision(point)) * flagged);
        return guarantee ? 1 - Binomial.upperBound(wrong, flagged, delta) : roc.precision(point);
    }

    private Note shortOf(Decision.Precision aim, Roc roc, double threshold, int rows) {
        int point = roc.at(threshold);
        String wanted = "A precision of " + Words.percent(aim.least());
        if (guarantee && roc.precision(point) > aim.least()) {
            double flagged = delta.logInverse() / BinaryKl.divergence(roc.precision(point), aim.least());
            return Note.of(
                    "%s was seen, on too few flagged %s to guarantee it; that would take %s.",
                    wanted, units(), heldOut(flagged / (roc.flagged(point) * rows)));
        }
        return Note.of(
                "%s is out of this model's reach, and more rows to judge by would hardly help. The threshold is the one"
                        + " that promised the highest; give a lower %s to flag more rows.",
                wanted, Setting.PRECISION);
    }

    private String units() {
        return samples.get(0).units().grouped() ? "groups" : "rows";
    }

    private String heldOut(double timesAsMany) {
        return "about " + (long) Math.ceil(timesAsMany * samples.get(0).units().count()) + " held-out " + units()
                + " in all";
    }

    private OptionalDouble guaranteed(double bound) {
        return guarantee ? OptionalDouble.of(bound) : OptionalDouble.empty();
    }

    /** Downwards, which flags no fewer rows. Near 1 the digits are those of the complement. */
    private static double rounded(double threshold) {
        BigDecimal origin = threshold > 0.9 ? BigDecimal.ONE : BigDecimal.ZERO;
        return BigDecimal.valueOf(threshold)
                .subtract(origin)
                .round(DIGITS)
                .add(origin)
                .doubleValue();
    }
}
