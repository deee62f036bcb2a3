package dev.mercer.theory.space;

import dev.mercer.theory.Assume;
import dev.mercer.theory.covering.CentredCover;

/**
 * The ball of radius R in the Sobolev space of order s on a smooth domain in ℝⁿ (Ch. I, Example 3). Proposition 6 gives
 * ln 𝒩(η) ≤ (RC/η)^(n/s) + 1 for some C, which the caller must know. {@link TorusBall} needs no constant.
 */
public record SobolevBall(double n, double s, double radius, double constant) implements HypothesisSpace {
    public SobolevBall {
        assumeContinuous(n, s);
        Assume.positive("R", radius);
        Assume.positive("C", constant);
    }

    /** Sobolev's embedding theorem makes the members continuous only for s &gt; n/2. */
    public static void assumeContinuous(double n, double s) {
        boolean continuous = Assume.finite("s", s) > Assume.count("n", n) / 2;
        Assume.that(continuous, "s > n/2", "got s = " + Assume.show(s) + " and n = " + Assume.show(n));
    }

    @Override
    public CentredCover covering() {
        PowerLaw law = new PowerLaw(constant, s / n);
        return eta -> law.ln(radius, eta) + 1;
    }
}
