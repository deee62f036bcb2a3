package dev.mercer.theory.space;

import dev.mercer.theory.Quantity;
import dev.mercer.theory.calculus.Logs;
import dev.mercer.theory.covering.CentredCover;
import java.util.List;
import java.util.OptionalDouble;

/**
 * A Hilbert ball with ‖f‖∞ ≤ κ‖f‖ that a projection of rank N approximates within η/2. Covering the projected ball
 * gives ln 𝒩(η) ≤ N ln(1 + 4κR/η), with no unknown constant. These bounds are not in the paper.
 */
public interface TruncatedBall extends HypothesisSpace {
    double radius();

    double kappa();

    /** The least order T of truncation that loses at most η/2. */
    double order(double eta);

    /** The rank N of the projection of order T, or infinity past the doubles. */
    double rank(double order);

    @Override
    default CentredCover covering() {
        return eta -> {
            double lnRatio = Math.log(kappa()) + Logs.ratio(radius(), eta);
            return lnRatio <= 0 ? 0 : rank(order(eta)) * Logs.sum(0, Math.log(4) + lnRatio);
        };
    }

    @Override
    default OptionalDouble supNorm() {
        return OptionalDouble.of(kappa() * radius());
    }

    @Override
    default List<Quantity> explain(double eta) {
        double order = order(eta);
        return List.of(
                new Quantity("kappa", kappa(), "largest sup norm of a function of norm 1"),
                new Quantity("T", order, "order of the truncation that loses at most eta/2"),
                new Quantity("N", rank(order), "dimensions kept"));
    }
}
