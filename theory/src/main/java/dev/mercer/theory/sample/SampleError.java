package dev.mercer.theory.sample;

import dev.mercer.theory.Assume;
import dev.mercer.theory.sample.ExponentialTail.Rate;
import dev.mercer.theory.sample.ExponentialTail.Union;
import dev.mercer.theory.space.FiniteClass;
import dev.mercer.theory.space.HypothesisSpace;

/**
 * Least squares over a space H in which |f(x) − y| ≤ M almost surely, for every f. H and M must be fixed before the
 * sample is seen. Each σ² bounds the variance of the squared residual (f(x) − y)², which is not the noise.
 *
 * @param residualBound M
 */
public record SampleError(HypothesisSpace space, double residualBound) {
    public SampleError {
        Assume.positive("M", residualBound);
    }

    /** Theorem A, for one fixed f: P(|𝓔(f) − 𝓔_z(f)| &gt; ε) ≤ 2 exp(−mε² / 2(σ² + M²ε/3)). */
    public static ExponentialTail theoremA(double residualBound, double variance) {
        double squaredM = new SampleError(new FiniteClass(1), residualBound).squaredM();
        Assume.nonNegative("variance", variance);
        return new ExponentialTail(2, Union.SINGLE, new Rate(2 * variance, 2 * squaredM / 3), squaredM);
    }

    /** M⁴/4, the largest variance that a squared residual in [0, M²] can have. */
    public static double worstVariance(double residualBound) {
        return Math.pow(Assume.positive("M", residualBound), 4) / 4;
    }

    /** Ch. I, Proposition 3: the defect 𝓔 − 𝓔_z is 4M-Lipschitz in the sup norm. */
    public double defectLipschitz() {
        return 4 * residualBound;
    }

    /** Theorem B: P(sup_H |𝓔 − 𝓔_z| &gt; ε) ≤ 2 𝒩(H, ε/8M) exp(−mε² / 4(2σ² + M²ε/3)). */
    public ExponentialTail theoremB(double variance) {
        Assume.nonNegative("variance", variance);
        return new ExponentialTail(2, coverAt(8), new Rate(8 * variance, 4 * squaredM() / 3), squaredM());
    }

    /** Theorem C, for the exact minimiser f_z: P(𝓔_H(f_z) &gt; ε) ≤ 2 𝒩(H, ε/16M) exp(−mε² / 8(4σ² + M²ε/3)). */
    public ExponentialTail theoremC(double variance) {
        Assume.nonNegative("variance", variance);
        return new ExponentialTail(2, coverAt(16), new Rate(32 * variance, 8 * squaredM() / 3), squaredM());
    }

    /**
     * Theorem C*, for convex H: P(𝓔_H(f_z) &gt; ε) ≤ 𝒩(H, ε/24M) exp(−mε / 288M²). By Corollary 1 the same numbers
     * bound ‖f_z − f_H‖²_ρ.
     */
    public ExponentialTail theoremCStar() {
        assumeConvex();
        return remark13();
    }

    /** Ch. I, Remark 13: Theorem C* for any H, on the caller's word that it holds the regression function. */
    public ExponentialTail remark13() {
        return new ExponentialTail(1, coverAt(24), new Rate(0, 288 * squaredM()), squaredM());
    }

    /**
     * Ch. I, Proposition 7, for convex H: (𝓔_H(f) − 𝓔_z(f) + 𝓔_z(f_H)) / (𝓔_H(f) + ε) reaches 3α for some f with
     * probability at most 𝒩(H, αε/4M) exp(−α²mε / 8M²).
     */
    public ExponentialTail proposition7(double alpha) {
        assumeConvex();
        return proposition7GivenTargetInSpace(alpha);
    }

    /** Proposition 7 for any H, on the caller's word that it holds the regression function. */
    public ExponentialTail proposition7GivenTargetInSpace(double alpha) {
        Assume.fraction("alpha", alpha);
        // The quotient's numerator is at most 2M², so it stays under 3α anyway once ε passes 2M²/3α.
        return new ExponentialTail(
                1, coverAt(4 / alpha), new Rate(0, 8 * squaredM() / alpha / alpha), 2 * squaredM() / (3 * alpha));
    }

    private Union coverAt(double multipleOfM) {
        return new Union(space, 1 / (multipleOfM * residualBound));
    }

    private double squaredM() {
        return residualBound * residualBound;
    }

    private void assumeConvex() {
        String finding = "a finite class is not convex; Theorem C needs neither";
        Assume.that(space.convex(), "H is convex, or holds the regression function", finding);
    }
}
