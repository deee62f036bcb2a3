package dev.mercer.theory.covering;

/** A lower bound on ln N(ε) in the sup norm: no {@link SupCover} of the class can be smaller. */
@FunctionalInterface
public interface SupLowerBound {
    double ln(double epsilon);
}
