package dev.mercer.theory.space;

import dev.mercer.theory.Assume;
import dev.mercer.theory.covering.CentredCover;

/** A finite set of functions, which covers itself. */
public record FiniteClass(double count) implements HypothesisSpace {
    public FiniteClass {
        Assume.count("count", count);
    }

    @Override
    public CentredCover covering() {
        return eta -> Math.log(count);
    }

    @Override
    public boolean convex() {
        return count == 1;
    }
}
