package dev.mercer.theory.covering;

import dev.mercer.theory.Assume;
import dev.mercer.theory.calculus.Search;

/**
 * An upper bound on ln N(ε) in the maximum norm on one given set of points. No theorem takes it, since they all speak of
 * points not yet seen: it is a diagnostic.
 */
@FunctionalInterface
public interface SampleCover {
    double ln(double epsilon);

    /** The entropy number: the least radius at which this bound needs at most eʰ balls. */
    default double radius(double h) {
        Assume.nonNegative("ln n", h);
        return Search.least(epsilon -> ln(epsilon) <= h, 1e-7);
    }
}
