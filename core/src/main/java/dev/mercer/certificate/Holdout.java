package dev.mercer.certificate;

import dev.mercer.internal.sampling.Units;
import dev.mercer.numeric.InputException;
import java.util.Optional;

/** Certificates for a fixed predictor, from rows that played no part in scaling, tuning or fitting it. */
public final class Holdout {
    /** The part of δ spent on the share of errors past the cap. The capped RMSE has the rest. */
    private static final double TAIL_PART = 0.2;

    private Holdout() {}

    /**
     * The default guarantee: Clopper-Pearson for a count over independent rows, and the betting bound for any other
     * loss and for groups. The caller vouches that the units are independent draws from the law of future ones.
     */
    public static Certificate.Guarantee certify(Measure.Bounded measure, Outcomes outcomes, Delta delta) {
        if (measure instanceof Measure.Auc) {
            throw new InputException("an AUC is about pairs of rows, and has no certificate from their outcomes");
        }
        Losses losses = outcomes.losses(measure);
        boolean grouped = outcomes.units().grouped();
        Optional<Certificate.Share> beyondCap = Optional.empty();
        double bound;
        if (measure instanceof Measure.CappedRmse capped) {
            bound = MeanBounds.betting(losses, partForCappedMean(delta));
            beyondCap = Optional.of(share(outcomes.beyondCap(capped), grouped, partForTail(delta)));
        } else if (measure instanceof Measure.ErrorRate) {
            bound = share(losses, grouped, delta).bound();
        } else {
            bound = MeanBounds.betting(losses, delta);
        }
        double observed = measure.figure(losses.mean());
        return new Certificate.Guarantee(
                measure, observed, measure.figure(bound), delta, losses.count(), grouped, beyondCap, Basis.HOLDOUT);
    }

    /** The observed figure alone, for rows that cannot carry a guarantee. */
    public static Certificate.Estimate estimate(Measure measure, Outcomes outcomes, String reason) {
        Units units = outcomes.units();
        return new Certificate.Estimate(measure, outcomes.observed(measure), units.count(), units.grouped(), reason);
    }

    /** The part of δ at which a capped RMSE is bounded. */
    public static Delta partForCappedMean(Delta delta) {
        return new Delta((1 - TAIL_PART) * delta.value());
    }

    public static Delta partForTail(Delta delta) {
        return new Delta(TAIL_PART * delta.value());
    }

    /**
     * A mean loss and its bound.
     *
     * @param fractional whether a loss may lie between 0 and 1, as a group's mean may. That follows from the design, never
     *     from whether the losses happen to be all 0 or 1
     */
    public static Certificate.Share share(Losses events, boolean fractional, Delta delta) {
        double bound = fractional
                ? MeanBounds.betting(events, delta)
                : Binomial.upperBound((int) events.sum(), events.count(), delta);
        return new Certificate.Share(events.mean(), bound);
    }
}
