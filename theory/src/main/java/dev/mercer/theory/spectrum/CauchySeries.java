package dev.mercer.theory.spectrum;

import dev.mercer.theory.calculus.Logs;

/**
 * The kernel 1/(1 + (x − t)²/s²) on an interval, with no period. It is the real part of Szegő's kernel for a half plane,
 * whose Laguerre basis gives block n + 1 two dimensions and the squared norm (1 − ρ)ρⁿ. Along the interval ρ runs from q²
 * to q = exp(−2 arsinh(s/L)), so μ falls exponentially, as Proposition 9.3 asks. These μ are envelopes, not eigenvalues.
 * This is not in the paper.
 */
public final class CauchySeries extends Sequence {
    private final double lnQ;

    public CauchySeries(double s, double length) {
        double sigma = StationaryKernel.relativeScale(s, "L", length);
        lnQ = -2 * Math.log1p(sigma + sigma * sigma / (1 + Math.hypot(1, sigma)));
    }

    @Override
    public double lnMu(long block) {
        double degree = (double) (block - 1);
        double lnRho = Math.max(2 * lnQ, Math.min(lnQ, -Math.log1p(1 / degree)));
        return Logs.difference(0, lnRho) + degree * lnRho - Logs.LN_2;
    }

    @Override
    public double multiplicity(long block) {
        return 2;
    }

    /** Each later block has at most (1 − q²)qⁿ. */
    @Override
    protected double lnRemainder(long block) {
        return Logs.sum(0, lnQ) + (double) block * lnQ;
    }

    @Override
    public double kappa() {
        return 1;
    }
}
