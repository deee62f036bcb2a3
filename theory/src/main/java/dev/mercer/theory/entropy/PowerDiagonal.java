package dev.mercer.theory.entropy;

import dev.mercer.theory.Assume;
import dev.mercer.theory.calculus.Logs;

/** A diagonal operator with σ_n ≤ C n^(−ℓ): Proposition 9 of Cucker and Smale's Appendix A, for k ≥ 2. */
public record PowerDiagonal(double constant, double ell) {
    public PowerDiagonal {
        Assume.positive("C", constant);
        Assume.positive("ell", ell);
    }

    /** ln of the bound ε_k ≤ 6C (ℓ / ln k)^ℓ on the radius that k balls need. */
    public double lnEntropyNumber(double k) {
        return lnRadius(Math.log(checked(k)));
    }

    /** The same for e_k, the radius that 2ᵏ − 1 balls need. */
    public double lnDyadicEntropyNumber(double k) {
        return lnRadius(Logs.difference(checked(k) * Logs.LN_2, 0));
    }

    /** ln of the simpler e_k ≤ 6C (2ℓ/k)^ℓ. The paper has a factor 2 where 2^ℓ is needed. */
    public double lnSimpleDyadicBound(double k) {
        return lnRadius(checked(k) / 2);
    }

    private double lnRadius(double h) {
        return Math.log(6) + Math.log(constant) + ell * Logs.ratio(ell, h);
    }

    private static double checked(double k) {
        Assume.that(Assume.count("k", k) >= 2, "k >= 2", "got 1");
        return k;
    }
}
