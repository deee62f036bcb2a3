package dev.mercer.theory.spectrum;

import dev.mercer.theory.Assume;
import dev.mercer.theory.calculus.Logs;

/** μ_j = β² j^−(α+1) (Proposition 9.2). */
public final class PolynomialDecay extends Sequence implements Decay {
    private final double alpha;
    private final double lnBeta;

    public PolynomialDecay(double alpha, double beta) {
        this.alpha = Assume.positive("alpha", alpha);
        this.lnBeta = Math.log(Assume.positive("beta", beta));
    }

    @Override
    public double lnMu(long j) {
        return 2 * lnBeta - (alpha + 1) * Math.log((double) j);
    }

    @Override
    protected double lnRemainder(long j) {
        return 2 * lnBeta - alpha * Math.log((double) j + 0.5) - Math.log(alpha);
    }

    @Override
    protected double lnFarProduct(long j) {
        return 2.0 * (double) j * lnBeta - (alpha + 1) * Logs.factorial((double) j);
    }

    /**
     * Proposition 9.1 for the scaling s_j = j^growth: the radius √(Σ s_j² μ_j) of a ball that holds the scaled features. It is
     * finite only if growth &lt; α/2.
     */
    public double scaledRadius(double growth) {
        double left = alpha - 2 * Assume.finite("growth", growth);
        return left > 0
                ? new PolynomialDecay(Math.min(left, Double.MAX_VALUE), Math.exp(lnBeta)).kappa()
                : Double.POSITIVE_INFINITY;
    }

    /** ε ~ 6β √(1 + 1/α) (2h/(α + 1))^(−α/2). */
    @Override
    public double lnAsymptote(double h) {
        return Math.log(6) + lnBeta + Math.log1p(1 / alpha) / 2 - alpha / 2 * Math.log(2 * h / (alpha + 1));
    }
}
