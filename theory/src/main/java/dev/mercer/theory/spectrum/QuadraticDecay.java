package dev.mercer.theory.spectrum;

import dev.mercer.theory.Assume;
import dev.mercer.theory.calculus.Logs;

/** μ_j = β² exp(−αj² − bj): any quadratic in the exponent (Proposition 9.4). With b = −2α it is a multiple of exp(−α(j − 1)²). */
public final class QuadraticDecay extends Sequence implements Decay {
    private final double alpha;
    private final double linear;
    private final double lnBeta;

    public QuadraticDecay(double alpha, double linear, double beta) {
        this.alpha = Assume.positive("alpha", alpha);
        this.linear = Assume.finite("linear", linear);
        this.lnBeta = Math.log(Assume.positive("beta", beta));
        Assume.that(linear >= -3 * alpha, "linear >= -3 alpha, so that mu never rises", "got " + Assume.show(linear));
    }

    @Override
    public double lnMu(long j) {
        return 2 * lnBeta - Math.min(Double.MAX_VALUE, (double) j * (alpha * (double) j + linear));
    }

    /** Each term is a smaller share of the last, so a geometric series bounds them. */
    @Override
    protected double lnRemainder(long j) {
        return lnMu(j + 1) - Logs.difference(0, -(alpha * (2.0 * (double) j + 3) + linear));
    }

    /** ln(1/ε) ~ (α/2)(3h/α)^(2/3), in which b has no part. */
    @Override
    public double lnAsymptote(double h) {
        return new ExponentialDecay(alpha, 1, 2).lnAsymptote(h);
    }
}
