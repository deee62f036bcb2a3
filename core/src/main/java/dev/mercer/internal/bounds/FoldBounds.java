package dev.mercer.internal.bounds;

import dev.mercer.certificate.Basis;
import dev.mercer.certificate.Binomial;
import dev.mercer.certificate.Certificate.Guarantee;
import dev.mercer.certificate.Certificate.Share;
import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Holdout;
import dev.mercer.certificate.Losses;
import dev.mercer.certificate.MeanBounds;
import dev.mercer.certificate.Measure;
import dev.mercer.certificate.Outcomes;
import dev.mercer.numeric.InputException;
import java.util.List;
import java.util.Optional;

/**
 * Bounds from fold models that were each built, scaling and tuning included, without the fold that scores it (Blum,
 * Kalai and Langford 1999). They say nothing about a model refitted on all the rows.
 */
public final class FoldBounds {
    private FoldBounds() {}

    /** One fold model's outcomes on its own fold, and a measure that was fixed without that fold. */
    public record Fold(Measure.Bounded measure, Outcomes outcomes) {
        public Fold {
            if (outcomes.units().grouped()) {
                throw new InputException("the cross-validation certificate needs independent rows, not groups");
            }
        }

        private int rows() {
            return outcomes.units().rows();
        }
    }

    /**
     * The guarantee for one deterministic predictor: the plurality vote of the fold models, or the mean of their
     * predictions, each clipped first if a range is declared. Its observed figure is that of the single fold models.
     * The folds' measures must be the same but for their caps, of which the guarantee takes the least.
     */
    public static Guarantee certifyEnsemble(List<Fold> folds, Delta delta) {
        if (folds.isEmpty()) {
            throw new InputException("cross-validation needs at least one fold");
        }
        Delta each = delta.dividedBy(folds.size());
        Measure.Bounded measure = folds.get(0).measure();
        if (folds.stream().allMatch(fold -> fold.measure() instanceof Measure.CappedRmse)) {
            return capped(folds, delta);
        }
        if (!folds.stream().allMatch(fold -> fold.measure().equals(measure))) {
            throw new InputException("every fold must be scored by the same measure");
        }
        double sum = 0;
        for (Fold fold : folds) {
            sum += measure.meanLoss(
                    Holdout.certify(measure, fold.outcomes(), each).bound());
        }
        // A wrong vote needs at least half the models wrong. The squared error is convex, so a mean costs nothing.
        int divisor = measure instanceof Measure.ErrorRate ? (folds.size() + 1) / 2 : folds.size();
        return guarantee(measure, folds, measure.figure(Math.min(1, sum / divisor)), Optional.empty(), delta);
    }

    private static Guarantee capped(List<Fold> folds, Delta delta) {
        double cap = folds.stream()
                .mapToDouble(fold -> fold.measure().figure(1))
                .min()
                .orElseThrow();
        Measure.CappedRmse measure = new Measure.CappedRmse(cap);
        Delta forMean = Holdout.partForCappedMean(delta).dividedBy(folds.size());
        Delta forTail = Holdout.partForTail(delta).dividedBy(folds.size());
        double meanLoss = 0;
        double share = 0;
        double observedShare = 0;
        for (Fold fold : folds) {
            double ownCap = fold.measure().figure(1);
            meanLoss += MeanBounds.betting(surrogate(fold, folds.size()), forMean) * (ownCap / cap) * (ownCap / cap);
            // The mean passes the cap only where some model does. The least cap depends on this fold's rows, so its
            // count is bounded at every threshold at once, with δ/((k + 1)(k + 2)) for a count of k.
            int past = (int) fold.outcomes().beyondCap(measure).sum();
            share += Binomial.upperBound(past, fold.rows(), new Delta(forTail.value() / ((past + 1.0) * (past + 2))));
            observedShare += (double) past / fold.rows() / folds.size();
        }
        // An error past the cap has loss 1, so the mean loss bounds the share too, at no further cost in δ.
        Share beyondCap = new Share(observedShare, Math.min(1, Math.min(share, meanLoss)));
        return guarantee(measure, folds, measure.figure(Math.min(1, meanLoss)), Optional.of(beyondCap), delta);
    }

    /**
     * The capped loss is not convex, so the mean of F models does not inherit its bound. Huber's loss h is convex and
     * no smaller, and one model with h ≥ F·cap² covers the whole capped loss of the mean. So min(h, F·cap²), averaged
     * over the models, bounds it. This is that loss over F·cap²; it only grows with the cap.
     */
    private static Losses surrogate(Fold fold, int models) {
        double cap = fold.measure().figure(1);
        double[] losses = new double[fold.rows()];
        for (int row = 0; row < losses.length; row++) {
            double size = Math.abs(fold.outcomes().actual(row) - fold.outcomes().predicted(row)) / cap;
            double huber = size <= 1 ? size * size : 2 * size - 1;
            losses[row] = huber < models ? huber / models : 1;
        }
        return Losses.of(losses);
    }

    private static Guarantee guarantee(
            Measure.Bounded measure, List<Fold> folds, double bound, Optional<Share> beyondCap, Delta delta) {
        int rows = folds.stream().mapToInt(Fold::rows).sum();
        double loss = folds.stream()
                .mapToDouble(fold -> fold.outcomes().losses(measure).sum())
                .sum();
        return new Guarantee(
                measure, measure.figure(loss / rows), bound, delta, rows, false, beyondCap, Basis.CROSS_VALIDATION);
    }
}
