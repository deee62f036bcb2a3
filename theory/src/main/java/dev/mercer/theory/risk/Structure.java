package dev.mercer.theory.risk;

import dev.mercer.theory.Assume;
import dev.mercer.theory.calculus.Search;

/**
 * Structural risk minimisation over P kernels and the radii R_i = R₁qⁱ⁻¹, all fixed before the data are seen. Each pair
 * gets δ/(P·i(i + 1)), which sums to δ, so its bound holds whichever pair the data then pick. Each width counts as a
 * kernel, and the features' scaling is part of the kernel.
 */
public record Structure(double kernels, double firstRadius, double ratio, double delta) {
    public Structure {
        Assume.count("kernels", kernels);
        Assume.positive("R1", firstRadius);
        Assume.that(Assume.finite("q", ratio) >= 1.001, "q >= 1.001", "got " + Assume.show(ratio));
        Assume.fraction("delta", delta);
    }

    /** The i-th radius and its share of δ. */
    public record Level(int index, double radius, double delta) {}

    public Level level(int index) {
        Assume.count("i", index);
        return new Level(index, firstRadius * Math.pow(ratio, index - 1), delta / kernels / index / (index + 1.0));
    }

    /** The first level whose ball holds a function of this norm. */
    public Level holding(double norm) {
        Assume.nonNegative("norm", norm);
        return level((int) Search.first(1, index -> level((int) index).radius >= norm));
    }
}
