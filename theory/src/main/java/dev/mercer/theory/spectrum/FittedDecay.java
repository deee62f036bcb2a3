package dev.mercer.theory.spectrum;

import dev.mercer.theory.Assume;
import java.util.Optional;

/**
 * The law that some measured eigenvalues follow most nearly, of those for which Williamson, Smola and Schölkopf (1999)
 * give the rate of the entropy numbers. It describes the ranks that were fitted, and bounds nothing: those of K/m only
 * approach the kernel's own, and the paper also needs bounded eigenfunctions.
 */
public sealed interface FittedDecay {
    /** μ_j = β² j^−(α+1) from the second eigenvalue to the {@code last}. If α &gt; 0, Proposition 9.2 applies. */
    record PowerLike(double alpha, double beta, int last) implements FittedDecay {
        /** ε_n falls like ln n to minus this power. */
        public double entropyExponent() {
            return alpha / 2;
        }
    }

    /** μ_j = β² exp(−α jᵖ) over the same ranks (Propositions 9.3 to 9.5). */
    record ExponentialLike(double alpha, double beta, double p, int last) implements FittedDecay {
        /** ln(1/ε_n) grows like ln n to this power. */
        public double entropyExponent() {
            return p / (p + 1);
        }
    }

    /** Only so many are not 0. By Theorem 9.2, ε_n then falls like n^(−1/rank). */
    record FiniteRank(int rank) implements FittedDecay {}

    /** From all the eigenvalues of K/m, in descending order. Empty if there are too few to tell. */
    static Optional<FittedDecay> of(double... eigenvalues) {
        return new DecayFit(Assume.descending("mu", eigenvalues)).best();
    }
}
