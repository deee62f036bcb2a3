package dev.mercer.theory.sample;

import dev.mercer.theory.sample.ExponentialTail.Rate;
import dev.mercer.theory.sample.ExponentialTail.Union;
import dev.mercer.theory.space.FiniteClass;

/**
 * Case 4: learning an unknown set T from a finite class that contains it. The error of a set S is the probability of
 * the symmetric difference S △ T (Ch. I, Remark 2).
 */
public record PacLearning(FiniteClass concepts) {
    /** Theorem C* with M = 1, by Remark 13: m ≥ (288/ε) ln(|class|/δ). */
    public ExponentialTail byTheoremCStar() {
        return new SampleError(concepts, 1).remark13();
    }

    /** The classical bound for any set consistent with the sample, not in the paper: m ≥ (1/ε) ln(|class|/δ). */
    public ExponentialTail classical() {
        return new ExponentialTail(1, new Union(concepts, 1), new Rate(0, 1), 1);
    }
}
