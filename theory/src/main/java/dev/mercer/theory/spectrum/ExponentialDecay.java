package dev.mercer.theory.spectrum;

import dev.mercer.theory.Assume;
import dev.mercer.theory.calculus.Logs;
import org.apache.commons.numbers.gamma.LogGamma;
import org.apache.commons.numbers.gamma.RegularizedGamma;

/** μ_j = β² exp(−α jᵖ) (Propositions 9.3, 9.4 and 9.5). */
public final class ExponentialDecay extends Sequence implements Decay {
    private final double alpha;
    private final double lnBeta;
    private final double p;

    public ExponentialDecay(double alpha, double beta, double p) {
        this.alpha = Assume.positive("alpha", alpha);
        this.lnBeta = Math.log(Assume.positive("beta", beta));
        this.p = Assume.finite("p", p);
        Assume.that(p >= 0.01, "p >= 0.01", "got " + Assume.show(p));
    }

    @Override
    public double lnMu(long j) {
        return 2 * lnBeta - exponent(j);
    }

    @Override
    protected double lnRemainder(long j) {
        if (p >= 1) {
            double lnRatio = -exponent(j + 1) * Math.expm1(p * Math.log1p(1.0 / (double) (j + 1)));
            return lnMu(j + 1) - Logs.difference(0, lnRatio);
        }
        return 2 * lnBeta + lnUpperGamma(1 / p, exponent(j)) - Math.log(p) - Math.log(alpha) / p;
    }

    /** ln(1/ε) ~ (α/2) (2(p + 1)h / αp)^(p/(p+1)). */
    @Override
    public double lnAsymptote(double h) {
        return -alpha / 2 * Math.pow(2 * (1 + 1 / p) * h / alpha, p / (p + 1));
    }

    private double exponent(long j) {
        return Math.min(Double.MAX_VALUE, alpha * Math.pow((double) j, p));
    }

    /** ln Γ(a, x), and where that underflows, the bound xᵃ⁻¹e⁻ˣ / (1 − (a − 1)/x). */
    private static double lnUpperGamma(double a, double x) {
        return x < 600
                ? Math.log(RegularizedGamma.Q.value(a, x)) + LogGamma.value(a)
                : (a - 1) * Math.log(x) - x - Math.log1p(-(a - 1) / x);
    }
}
