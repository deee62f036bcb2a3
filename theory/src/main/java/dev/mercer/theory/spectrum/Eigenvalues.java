package dev.mercer.theory.spectrum;

import dev.mercer.theory.Assume;
import dev.mercer.theory.calculus.Logs;
import dev.mercer.theory.covering.SupLowerBound;
import java.util.Arrays;
import java.util.function.LongPredicate;
import java.util.function.LongToDoubleFunction;

/**
 * A kernel's true Mercer eigenvalues for a probability measure, in descending blocks of equal values. They bound
 * covering numbers from below; upper bounds need a {@link Spectrum}, and so bounded eigenfunctions.
 */
public record Eigenvalues(LongToDoubleFunction lnValue, LongToDoubleFunction multiplicity, LongPredicate reaches) {
    /** Every partial sum is a lower bound, so a long one may stop here. */
    private static final int SUMMED_BLOCKS = 1 << 18;

    /** λ = μ / C_k², on the caller's word that the spectrum was made so from eigenvalues for a probability measure. */
    public static Eigenvalues behind(Spectrum spectrum, double eigenfunctionBound) {
        double lnFactor = 2 * Math.log(Assume.positive("C_k", eigenfunctionBound));
        return new Eigenvalues(block -> spectrum.lnMu(block) - lnFactor, spectrum::multiplicity, spectrum::reaches);
    }

    /**
     * The Gaussian kernel of length scale s under the normal law of deviation sd in d dimensions: (1 − B)ᵈ Bⁿ for each
     * monomial of degree n. Its eigenfunctions have no common bound.
     */
    public static Eigenvalues ofGaussianUnderNormal(int d, double s, double sd) {
        Assume.count("d", d);
        double q = Math.pow(Assume.positive("sd", sd) / Assume.positive("s", s), 2);
        double rest = Assume.finite("sd/s", 1 + Math.sqrt(1 + 4 * q));
        double lnB = -Math.log1p(rest / (2 * q));
        double lnFirst = -d * Math.log1p(2 * q / rest);
        MonomialCount monomials = new MonomialCount(d);
        return new Eigenvalues(
                block -> block == 1 ? lnFirst : lnFirst + (double) (block - 1) * lnB,
                block -> monomials.count(block - 1),
                block -> monomials.countable(block - 1));
    }

    /** The largest eigenvalues, each repeated as often as it occurs. */
    public double[] largest(int count) {
        double[] values = new double[count];
        int filled = 0;
        for (long block = 1; filled < count && reaches.test(block); block++) {
            int end = (int) Math.min(count, filled + multiplicity.applyAsDouble(block));
            Arrays.fill(values, filled, end, Math.exp(lnValue.applyAsDouble(block)));
            filled = end;
        }
        return values;
    }

    /** By volume, the ball of radius R has ln N(ε) ≥ Σ ln⁺(R√λ / ε). This is not in the paper. */
    public SupLowerBound lowerBound(double radius) {
        Assume.positive("R", radius);
        return epsilon -> {
            double lnScale = Logs.ratio(radius, Assume.positive("epsilon", epsilon));
            double sum = 0;
            for (long block = 1; block <= SUMMED_BLOCKS && reaches.test(block); block++) {
                double lnAxis = lnScale + lnValue.applyAsDouble(block) / 2;
                if (lnAxis <= 0) {
                    break;
                }
                sum += multiplicity.applyAsDouble(block) * lnAxis;
            }
            return sum;
        };
    }
}
