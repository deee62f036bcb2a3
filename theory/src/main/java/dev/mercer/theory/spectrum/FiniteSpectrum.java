package dev.mercer.theory.spectrum;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.theory.Assume;
import dev.mercer.theory.calculus.Logs;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A spectrum given block by block, with nothing after its last. */
public final class FiniteSpectrum extends Spectrum {
    private static final int LARGEST_DEGREE = 1000;

    private final double[] lnMu;
    private final double[] multiplicity;

    private FiniteSpectrum(double[] lnMu, double[] multiplicity) {
        this.lnMu = lnMu;
        this.multiplicity = multiplicity;
    }

    /** Blocks of one dimension each. */
    public static FiniteSpectrum of(double... mu) {
        return of(mu, Arrays.stream(mu).map(value -> 1).toArray());
    }

    public static FiniteSpectrum of(double[] mu, double[] multiplicity) {
        Assume.sameLength("mu", mu, "mult", multiplicity);
        Assume.positive("the first mu", Assume.descending("mu", mu)[0]);
        for (double g : multiplicity) {
            assumeCountable(Math.log(Assume.count("mult", g)));
        }
        return new FiniteSpectrum(
                Arrays.stream(mu).filter(value -> value > 0).map(Math::log).toArray(), multiplicity.clone());
    }

    /** μ = C_k² λ, for eigenfunctions bounded by C_k. That bound is an assumption: it can fail for smooth kernels. */
    public static FiniteSpectrum ofEigenvalues(double[] eigenvalues, double eigenfunctionBound) {
        double factor = Math.pow(Assume.positive("C_k", eigenfunctionBound), 2);
        double[] lambda = Assume.descending("lambda", eigenvalues);
        return of(Arrays.stream(lambda).map(value -> factor * value).toArray());
    }

    /** The kernel (c + x·t)ᵖ on ‖x‖ ≤ r in d dimensions, with one block for each degree. */
    public static FiniteSpectrum ofPolynomialKernel(int d, int degree, double c, double r) {
        Assume.that(Assume.count("p", degree) <= LARGEST_DEGREE, "p <= " + LARGEST_DEGREE, "got " + degree);
        Assume.nonNegative("c", c);
        Assume.positive("r", r);
        MonomialCount monomials = new MonomialCount((int) Assume.count("d", d));
        assumeCountable(monomials.lnCount(degree));
        double[] lnMu = new double[degree + 1];
        for (int n = 0; n <= degree; n++) {
            double lnOffset = n == degree ? 0 : (degree - n) * Math.log(c);
            lnMu[n] = Logs.binomial(n, degree - n) + lnOffset + 2 * n * Math.log(r) - monomials.lnCount(n);
        }
        int[] order = c == 0 ? new int[] {degree} : Indices.sortedBy(degree + 1, n -> -lnMu[n]);
        return new FiniteSpectrum(
                Indices.select(lnMu, order),
                IntStream.of(order).mapToDouble(monomials::count).toArray());
    }

    @Override
    public double lnMu(long block) {
        return block <= lnMu.length ? lnMu[(int) block - 1] : Double.NEGATIVE_INFINITY;
    }

    @Override
    public double multiplicity(long block) {
        return multiplicity[(int) block - 1];
    }

    @Override
    public boolean reaches(long block) {
        return block <= lnMu.length;
    }

    @Override
    protected double lnRemainder(long block) {
        double sum = Double.NEGATIVE_INFINITY;
        for (long later = lnMu.length; later > block; later--) {
            sum = Logs.sum(sum, Math.log(multiplicity(later)) + lnMu(later));
        }
        return sum;
    }

    private static void assumeCountable(double lnMultiplicity) {
        boolean countable = lnMultiplicity <= MonomialCount.LN_LARGEST_COUNT;
        Assume.that(countable, "a block has at most 1e282 dimensions", "one has more");
    }
}
