package dev.mercer.theory.risk;

import java.util.function.DoubleUnaryOperator;

/** Solves for a number of rows that appears on both sides of a bound. */
final class RowSolver {
    private static final int MOST_STEPS = 200;

    private RowSolver() {}

    /**
     * The least whole m with m ≥ needed(m), or infinity. Since the need grows with m, and slowly, going to it again and
     * again never passes the answer. An infinite need means that the cover does not apply to so few points.
     */
    static double least(DoubleUnaryOperator needed) {
        double m = 1;
        for (int step = 0; m < Double.MAX_VALUE; step++) {
            double need = Math.ceil(needed.applyAsDouble(m));
            if (need <= m) {
                return m;
            }
            m = Double.isInfinite(need) ? m * Math.max(2, Math.pow(m, 0.1)) : step < MOST_STEPS ? need : 2 * need;
        }
        return Double.POSITIVE_INFINITY;
    }

    /** The size of the double sample that symmetrisation draws. */
    static double doubled(double m) {
        return Math.min(Double.MAX_VALUE, 2 * m);
    }
}
