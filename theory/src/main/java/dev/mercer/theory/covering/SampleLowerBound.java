package dev.mercer.theory.covering;

/** A lower bound on ln N(ε) on one set of points, and so on the growth number for as many or more, and in the sup norm. */
@FunctionalInterface
public interface SampleLowerBound extends SupLowerBound {}
