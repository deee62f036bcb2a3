package dev.mercer.theory.space;

import dev.mercer.theory.Assume;
import dev.mercer.theory.calculus.Logs;
import dev.mercer.theory.covering.CentredCover;
import dev.mercer.theory.covering.SupLowerBound;
import java.util.OptionalDouble;

/** The sup-norm ball of radius R in a space of N dimensions, such as the span of a basis (Ch. I, Example 2). */
public record FiniteBall(double dimension, double radius) implements HypothesisSpace {
    public FiniteBall {
        Assume.count("N", dimension);
        Assume.positive("R", radius);
    }

    /** Holds the ball ‖w‖ ≤ R of a Hilbert space in which ‖f‖∞ ≤ κ‖w‖, and has as small a cover. */
    public static FiniteBall ofHilbertBall(double dimension, double radius, double kappa) {
        return new FiniteBall(dimension, Assume.positive("kappa", kappa) * radius);
    }

    /** The ball for outputs in ℝᵏ under the Euclidean norm (Case 2; Ch. I, Remark 14). */
    public FiniteBall withOutputs(double k) {
        return new FiniteBall(dimension * Assume.count("k", k), radius);
    }

    /** Ch. I, Proposition 5: N ln(4R/η), and 0 from η = R on. */
    @Override
    public CentredCover covering() {
        return eta -> eta >= radius ? 0 : dimension * (Math.log(4) + Logs.ratio(radius, eta));
    }

    /** The standard volume bound N ln(1 + 2R/η), which is smaller and is not in the paper. */
    public CentredCover volumeCovering() {
        return eta -> eta >= radius ? 0 : dimension * Logs.sum(0, Logs.LN_2 + Logs.ratio(radius, eta));
    }

    /** Ch. I, Lemma 3: no cover is smaller than N ln(R/η). */
    public SupLowerBound lowerBound() {
        return eta -> dimension * Math.max(0, Logs.ratio(radius, eta));
    }

    @Override
    public OptionalDouble supNorm() {
        return OptionalDouble.of(radius);
    }
}
