package dev.mercer.theory.entropy;

import dev.mercer.theory.Assume;
import java.util.Arrays;

/**
 * The map that multiplies coordinates by σ₁ ≥ σ₂ ≥ … ≥ 0. Theorem 9.2, which is also Lemma 4 of Cucker and Smale's
 * Appendix A, gives its entropy numbers within a factor of 6. They are in the coordinates' own norm, not the sup norm
 * of functions, so this type yields no cover that a sample bound would take.
 */
public final class DiagonalOperator {
    private final double[] lnSigma;

    public DiagonalOperator(double... sigma) {
        lnSigma =
                Arrays.stream(Assume.descending("sigma", sigma)).map(Math::log).toArray();
    }

    /** Two ends between which a logarithm lies. */
    public record Between(double lower, double upper) {}

    /** ln ε_n for h = ln n: q ≤ ε_n ≤ 6q, where q is the largest of (σ₁⋯σ_j / n)^(1/j). */
    public Between lnEntropyNumber(double h) {
        double lnProduct = -Assume.nonNegative("ln n", h);
        double lnQ = Double.NEGATIVE_INFINITY;
        for (int j = 0; j < lnSigma.length && lnSigma[j] > lnQ; j++) {
            lnProduct += lnSigma[j];
            lnQ = lnProduct / (j + 1);
        }
        return new Between(lnQ, lnQ + Math.log(6));
    }

    /** The same statement turned round: Σ ln⁺(σ_i/ε) ≤ ln N(ε) ≤ Σ ln⁺(6σ_i/ε). */
    public Between lnCoveringNumber(double epsilon) {
        double lnEpsilon = Math.log(Assume.positive("epsilon", epsilon));
        return new Between(axesAbove(lnEpsilon), axesAbove(lnEpsilon - Math.log(6)));
    }

    /** Carl's inequality for real spaces, σ_k ≤ 2e_k, as a lower bound on the k-th dyadic entropy number. */
    public double carlLowerBound(int k) {
        return Assume.count("k", k) > lnSigma.length ? 0 : Math.exp(lnSigma[k - 1]) / 2;
    }

    private double axesAbove(double lnLevel) {
        return Arrays.stream(lnSigma).map(ln -> Math.max(0, ln - lnLevel)).sum();
    }
}
