package dev.mercer.theory.space;

import dev.mercer.theory.Assume;
import dev.mercer.theory.calculus.Logs;

/** Balls whose covering numbers obey ln 𝒩(η) ≤ (RC/η)^(1/ℓ) (Ch. I, Remark 11). The paper gives no value of C. */
public record PowerLaw(double constant, double ell) {
    public PowerLaw {
        Assume.positive("C", constant);
        Assume.positive("ell", ell);
    }

    /** Ch. III, Theorem D: the space of a smooth kernel on n dimensions has ℓ = h/2n. The constant depends on h. */
    public static PowerLaw theoremD(double n, double h, double constant) {
        Assume.that(h > Assume.count("n", n), "h > n", "got h = " + Assume.show(h) + " and n = " + Assume.show(n));
        return new PowerLaw(constant, Assume.finite("h", h) / (2 * n));
    }

    public HypothesisSpace ball(double radius) {
        Assume.positive("R", radius);
        return () -> eta -> ln(radius, eta);
    }

    /** The ball of a space whose dyadic entropy numbers in the sup norm are at most C k^(−ℓ). */
    public HypothesisSpace ballOfEntropyNumbers(double radius) {
        Assume.positive("R", radius);
        return () -> eta -> Math.max(1, Math.ceil(ln(radius, eta))) * Logs.LN_2;
    }

    /** The covering number's logarithm for the ball of this radius. */
    public double ln(double radius, double eta) {
        return Math.exp((Logs.ratio(radius, eta) + Math.log(constant)) / ell);
    }
}
