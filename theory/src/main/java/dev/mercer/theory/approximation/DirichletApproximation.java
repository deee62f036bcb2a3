package dev.mercer.theory.approximation;

import dev.mercer.theory.Assume;
import dev.mercer.theory.calculus.Logs;

/**
 * Ch. II, Theorem 1: approximation in the first N Dirichlet eigenfunctions of a domain X in ℝⁿ. The regression function
 * must vanish on the boundary, and the ball must be wide enough to hold its projection, which ‖f_ρ‖∞ ≤ R does not
 * ensure.
 *
 * @param smoothness S, with S² = ∫‖∇f_ρ‖²
 * @param noise σ_ρ²
 */
public record DirichletApproximation(double n, double volume, Distortion distortion, double smoothness, double noise) {
    public DirichletApproximation {
        Assume.count("n", n);
        Assume.positive("volume", volume);
        Assume.nonNegative("S", smoothness);
        Assume.nonNegative("noise", noise);
    }

    /** 𝓔(f_H) ≤ A(N) = D² (Vol X / (N + 1))^(2/n) S² + σ_ρ². */
    public double error(double dimension) {
        return excess(Assume.count("N", dimension)) + noise;
    }

    /** The sharper 𝓔(f_H) ≤ D² S² / ζ + σ_ρ², given the first eigenvalue ζ left out. */
    public double errorBefore(double eigenvalue) {
        return Math.pow(distortion.value() * smoothness, 2) / Assume.positive("zeta", eigenvalue) + noise;
    }

    /** On an interval, the radius S√L/2 holds the projection for every N. This is not in the paper. */
    public double sufficientRadius() {
        Assume.that(n == 1, "X is an interval", "in " + Assume.show(n) + " dimensions, state R itself");
        return smoothness * Math.sqrt(volume) / 2;
    }

    /** A(N) − σ_ρ². */
    double excess(double dimension) {
        return Math.exp(
                2 * (Math.log(distortion.value()) + Math.log(smoothness) + Logs.ratio(volume, dimension + 1) / n));
    }
}
