package dev.mercer.theory.space;

import dev.mercer.theory.Assume;

/**
 * The ball of radius R in the space of a kernel φ(‖x − t‖²) with φ completely monotonic (Ch. III, Proposition 5), on a
 * cube in ℝⁿ. It is projected on the kernel's sections at a grid of T points a side.
 *
 * @param phi0 φ(0)
 * @param slope0 |φ′(0)|
 */
public record RadialBall(double n, double side, double phi0, double slope0, double radius) implements TruncatedBall {
    public RadialBall {
        Assume.count("n", n);
        Assume.positive("side", side);
        Assume.positive("phi(0)", phi0);
        Assume.nonNegative("|phi'(0)|", slope0);
        Assume.positive("R", radius);
    }

    /** The ball for the kernel (c² + ‖x − t‖²)^(−α). */
    public static RadialBall ofInverseMultiquadric(double n, double side, double c, double alpha, double radius) {
        double phi0 = Math.pow(Assume.positive("c", c), -2 * Assume.positive("alpha", alpha));
        return new RadialBall(n, side, phi0, alpha * phi0 / c / c, radius);
    }

    @Override
    public double kappa() {
        return Math.sqrt(phi0);
    }

    @Override
    public double order(double eta) {
        return slope0 == 0 ? 1 : Math.max(1, Math.ceil(radius / eta * side * Math.sqrt(2 * n) * Math.sqrt(slope0)));
    }

    @Override
    public double rank(double order) {
        return Math.pow(order, n);
    }
}
