package dev.mercer.theory.spectrum;

import dev.mercer.theory.Assume;
import dev.mercer.theory.calculus.Logs;

/**
 * The Gaussian kernel of length scale s within a ball of radius r in d dimensions, by the power series of exp(x·t/s²).
 * Block n + 1 holds the monomials of degree n, and its squared norm is a Poisson probability of mean up to T = r²/s².
 * These μ are envelopes, not eigenvalues. This is not in the paper.
 */
public final class GaussianSeries extends Spectrum {
    private final MonomialCount monomials;
    private final double t;

    /** Takes T = r²/s². */
    public GaussianSeries(int d, double t) {
        this.monomials = new MonomialCount((int) Assume.count("d", d));
        this.t = Assume.positive("T", t);
    }

    @Override
    public double lnMu(long block) {
        return lnMass(block - 1) - monomials.lnCount(block - 1);
    }

    @Override
    public double multiplicity(long block) {
        return monomials.count(block - 1);
    }

    @Override
    public boolean reaches(long block) {
        return monomials.countable(block - 1);
    }

    @Override
    protected double lnRemainder(long block) {
        double next = (double) block;
        return next >= t ? lnMass(block) - Math.log1p(-t / (next + 1)) : Double.POSITIVE_INFINITY;
    }

    @Override
    public double kappa() {
        return 1;
    }

    private double lnMass(long degree) {
        return Logs.poisson(Math.min((double) degree, t), (double) degree);
    }
}
