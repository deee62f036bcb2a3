package dev.mercer.internal.ranking;

import dev.mercer.certificate.Decision;
import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Holdout;
import dev.mercer.certificate.Losses;
import dev.mercer.certificate.MeanBounds;
import dev.mercer.certificate.Measure;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.internal.sampling.Units;
import dev.mercer.internal.statistics.BinaryKl;
import dev.mercer.internal.uncertainty.Cutoff;
import dev.mercer.internal.uncertainty.Scored;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Labelled rows, as one class against the rest. With groups, observed figures weight the groups equally, and bounds are
 * from one row of each.
 *
 * @param scores each row's probability of the class
 * @param happened 1 where the row has the class, and otherwise 0
 */
@SuppressWarnings("ArrayRecordComponent")
public record Events(double[] scores, double[] happened, Units units) {
    /** With fewer rows of the commoner kind for each of the rarer, pairing them throws away more than it gains. */
    private static final int LEAST_PARTNERS = 3;

    public static Events of(Scored scored, int code) {
        double[] happened = Matrices.map(scored.actual(), label -> label == code ? 1 : 0);
        return new Events(scored.answers().summary().column(code), happened, scored.units());
    }

    /** One row of each unit. */
    Events independent() {
        if (!units.grouped()) {
            return this;
        }
        int[] drawn = units.oneRowEach(0);
        return new Events(Indices.select(scores, drawn), Indices.select(happened, drawn), Units.ofRows(drawn.length));
    }

    /** The scores of the rows that have the class, or of the others. */
    double[] scoresOf(boolean events) {
        return Indices.select(scores, Indices.where(scores.length, row -> (happened[row] == 1) == events));
    }

    public Roc roc() {
        return Roc.of(this);
    }

    /**
     * Independent losses whose mean is 1 − AUC: each row of the rarer kind meets its own equal share of the others. The
     * pairing depends on the labels alone, so two models get the same. Empty unless there are both kinds.
     */
    public Optional<Losses> pairLosses() {
        Events rows = independent();
        double[] events = rows.scoresOf(true);
        double[] others = rows.scoresOf(false);
        int pairs = Math.min(events.length, others.length);
        if (pairs == 0) {
            return Optional.empty();
        }
        int partners = Math.max(events.length, others.length) / pairs;
        int[] order = Splitter.shuffle(Math.max(events.length, others.length), Purpose.unseeded());
        Measure measure = new Measure.Auc();
        double[] losses = new double[pairs];
        for (int i = 0; i < pairs * partners; i++) {
            losses[i % pairs] += events.length == pairs
                    ? measure.loss(events[i % pairs], others[order[i]])
                    : measure.loss(events[order[i]], others[i % pairs]);
        }
        return Optional.of(Losses.of(Matrices.map(losses, sum -> sum / partners)));
    }

    /**
     * The betting bound on the {@link #pairLosses}. For classes of like size it is the binary KL bound, which holds for
     * the AUC of all pairs as for that many independent ones (Hoeffding 1963, section 5b).
     */
    double aucAtLeast(Delta delta) {
        Events rows = independent();
        int events = rows.scoresOf(true).length;
        int fewer = Math.min(events, rows.scores.length - events);
        if (fewer == 0) {
            return 0;
        }
        return rows.scores.length - fewer >= LEAST_PARTNERS * fewer
                ? 1 - MeanBounds.betting(rows.pairLosses().orElseThrow(), delta)
                : 1 - BinaryKl.upperInverse(1 - rows.roc().auc(), delta.logInverse() / fewer);
    }

    /** Independent losses of a decision; empty if no row counts for its aim. */
    public Optional<Losses> losses(Cutoff cutoff) {
        Events rows = independent();
        Decision.Aim aim = cutoff.aim();
        double[] losses = IntStream.range(0, rows.scores.length)
                .filter(row -> aim.counts(rows.happened[row] == 1, cutoff.flags(rows.scores[row])))
                .mapToDouble(row -> aim.loss(rows.happened[row] == 1, cutoff.flags(rows.scores[row])))
                .toArray();
        return losses.length == 0 ? Optional.empty() : Optional.of(Losses.of(losses));
    }

    /** A bound on the mean loss of a decision that was fixed before these rows were read. */
    double lossAtMost(Cutoff cutoff, Delta delta) {
        boolean fractional = cutoff.aim() instanceof Decision.Costs;
        return losses(cutoff)
                .map(losses -> Holdout.share(losses, fractional, delta).bound())
                .orElse(1.0);
    }
}
