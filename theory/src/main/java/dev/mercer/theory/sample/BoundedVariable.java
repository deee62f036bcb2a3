package dev.mercer.theory.sample;

import dev.mercer.theory.Assume;
import dev.mercer.theory.sample.ExponentialTail.Rate;
import dev.mercer.theory.sample.ExponentialTail.Union;
import dev.mercer.theory.space.HypothesisSpace;

/**
 * A random variable ξ with |ξ − Eξ| ≤ M almost surely.
 *
 * @param bound M
 */
public record BoundedVariable(double bound) {
    public BoundedVariable {
        Assume.positive("M", bound);
    }

    /** Ch. I, Remark 3: P(|mean − μ| ≥ ε) ≤ 2 exp(−mε² / 2M²). It also holds if ξ lies in a range of width 2M. */
    public ExponentialTail hoeffding() {
        return new ExponentialTail(2, Union.SINGLE, new Rate(2 * bound * bound, 0), 2 * bound);
    }

    /** Ch. I, Proposition 2: P(|mean − μ| ≥ ε) ≤ 2 exp(−mε² / 2(σ² + Mε/3)). */
    public ExponentialTail bernstein(double variance) {
        Assume.nonNegative("variance", variance);
        return new ExponentialTail(2, Union.SINGLE, new Rate(2 * variance, 2 * bound / 3), bound);
    }

    /**
     * Ch. I, Proposition 4, for a family F of such variables whose defects are L-Lipschitz in F's metric: P(sup |mean −
     * Eξ| &gt; ε) ≤ 2 𝒩(F, ε/2L) exp(−mε² / 4(2σ² + Mε/3)). The paper bounds |ξ| here; it must be |ξ − Eξ|.
     */
    public ExponentialTail proposition4(HypothesisSpace family, double lipschitz, double variance) {
        Assume.nonNegative("variance", variance);
        Union union = new Union(family, 1 / (2 * Assume.positive("L", lipschitz)));
        return new ExponentialTail(2, union, new Rate(8 * variance, 4 * bound / 3), bound);
    }
}
