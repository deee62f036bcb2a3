package dev.mercer.theory.space;

import dev.mercer.theory.Assume;
import dev.mercer.theory.calculus.Logs;

/**
 * The ball Σ (1 + ‖α‖²)ˢ |c_α|² ≤ R² of Fourier series on the torus (ℝ/2πℤ)ⁿ, cut at frequencies up to T in each
 * coordinate. The j-th shell of frequencies has at most g·jⁿ⁻¹ points, with g = 2n·3ⁿ⁻¹.
 */
public record TorusBall(double n, double s, double radius) implements TruncatedBall {
    public TorusBall {
        SobolevBall.assumeContinuous(n, s);
        Assume.positive("R", radius);
    }

    @Override
    public double kappa() {
        return Math.max(Double.MIN_NORMAL, Math.exp(lnKappa()));
    }

    @Override
    public double order(double eta) {
        return Math.max(1, Math.ceil(Math.exp(q() * (Logs.LN_2 + lnB() + Logs.ratio(radius, eta)))));
    }

    @Override
    public double rank(double order) {
        return Math.pow(2 * order + 1, n);
    }

    /** The same bound as a power law, for any slack t &gt; 0 in the exponent. */
    public PowerLaw powerLaw(double t) {
        double ell = 1 / (n * q() + Assume.positive("t", t));
        double lnSide = Logs.sum(Logs.LN_2 + q() * (Logs.LN_2 + lnB()), Math.log(3) + q() * lnKappa());
        return new PowerLaw(Math.exp(ell * (n * lnSide + t * (Math.log(5) + lnKappa()) - 1 - Math.log(t))), ell);
    }

    private double q() {
        return 1 / (s - n / 2);
    }

    private double lnShell() {
        return Math.log(2 * n) + (n - 1) * Math.log(3);
    }

    private double lnVolume() {
        return n * Math.log(2 * Math.PI);
    }

    /** The truncation at T loses at most b·T^(−1/q) of a function of norm 1. */
    private double lnB() {
        return (lnShell() - lnVolume() + Math.log(q() / 2)) / 2;
    }

    private double lnKappa() {
        return Logs.sum(Logs.sum(0, lnShell()) - lnVolume(), 2 * lnB()) / 2;
    }
}
