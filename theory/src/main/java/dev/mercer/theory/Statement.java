package dev.mercer.theory;

import java.util.Comparator;

/**
 * What a {@link TailBound} states: on m independent rows, the deviation passes ε with probability at most δ.
 *
 * @param rows m, a whole number that may pass 2⁶³, or infinity if no number of rows is known to suffice
 * @param lnDelta ln δ, which is not capped at 0
 * @param vacuous whether the statement is true but says nothing
 */
public record Statement(double rows, double epsilon, double lnDelta, boolean vacuous) {
    /** Orders answers to one question, which differ only in what was solved for. */
    public static final Comparator<Statement> STRONGEST_FIRST = Comparator.comparingDouble(Statement::rows)
            .thenComparingDouble(Statement::epsilon)
            .thenComparingDouble(Statement::lnDelta);

    /** δ, at most 1, and rounded up to the smallest normal double where it would underflow. */
    public double delta() {
        return Math.max(Double.MIN_NORMAL, Math.exp(Math.min(0, lnDelta)));
    }

    /** 1 − δ. */
    public double confidence() {
        return Math.max(0, -Math.expm1(lnDelta));
    }
}
