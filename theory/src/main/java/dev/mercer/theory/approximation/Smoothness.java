package dev.mercer.theory.approximation;

import dev.mercer.theory.Assume;

/** The order r of the target's smoothness, below the order s of the space that approximates it. */
public record Smoothness(double r, double s) {
    public Smoothness {
        boolean ordered = r > 0 && r < Assume.finite("s", s);
        Assume.that(ordered, "0 < r < s", "got r = " + Assume.show(r) + " and s = " + Assume.show(s));
    }

    /** p = 2r/(s − r): the approximation error falls like R^(−p). */
    public double decay() {
        return 2 * (r / (s - r));
    }

    /** 2s/(s − r): the power of the target's norm in the approximation error. */
    public double normPower() {
        return 2 * (s / (s - r));
    }
}
