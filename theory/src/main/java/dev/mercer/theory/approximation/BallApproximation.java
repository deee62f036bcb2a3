package dev.mercer.theory.approximation;

import dev.mercer.theory.Assume;
import dev.mercer.theory.space.SobolevBall;

/**
 * The common form of Ch. II, Theorems 4, 5 and 6: over the ball of radius R, 𝓔(f_H) ≤ α(R) = C_A R^(−p) + σ_ρ².
 *
 * @param lnConstant ln C_A, since C_A itself overflows as r nears s
 * @param noise σ_ρ²
 */
public record BallApproximation(Smoothness smoothness, double lnConstant, double noise) {
    public BallApproximation {
        Assume.finite("ln C_A", lnConstant);
        Assume.nonNegative("noise", noise);
    }

    /** Theorem 4, for H = {‖A⁻ˢf‖ ≤ R} and Q = ‖A⁻ʳf_ρ‖. It also gives Theorem 5 on the torus. */
    public static BallApproximation theorem4(Smoothness smoothness, Distortion d, double q, double noise) {
        double lnConstant = 2 * Math.log(d.value()) + smoothness.normPower() * Math.log(Assume.positive("Q", q));
        return new BallApproximation(smoothness, lnConstant, noise);
    }

    /** Theorem 5, for a Sobolev ball on n dimensions and Q = ‖f_ρ‖_r. The paper gives no value of C. */
    public static BallApproximation theorem5(
            double n, Smoothness smoothness, double c, Distortion d, double q, double noise) {
        SobolevBall.assumeContinuous(n, smoothness.s());
        double lnConstant = theorem4(smoothness, d, q, noise).lnConstant + Math.log(Assume.positive("C", c));
        return new BallApproximation(smoothness, lnConstant, noise);
    }

    /** Theorem 6, for a ball in a kernel's space and Q = ‖L_K^(−r/2) f_ρ‖, with 0 &lt; r &lt; 1. */
    public static BallApproximation theorem6(double r, Distortion d, double q, double noise) {
        return theorem4(new Smoothness(r, 1), d, q, noise);
    }

    /** α(R). */
    public double error(double radius) {
        return Math.exp(lnExcess(radius)) + noise;
    }

    /** ln(α(R) − σ_ρ²). */
    public double lnExcess(double radius) {
        return lnConstant - smoothness.decay() * Math.log(Assume.positive("R", radius));
    }

    /** The radius from which on α(R) − σ_ρ² is at most {@code excess}. */
    public double radiusFor(double excess) {
        double lnRatio = lnConstant - Math.log(Assume.positive("excess", excess));
        return lnRatio == 0 ? 1 : Math.max(Double.MIN_NORMAL, Math.exp(lnRatio / smoothness.decay()));
    }
}
