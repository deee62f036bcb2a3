package dev.mercer.internal.statistics;

import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;

/** One-dimensional searches whose errors fall on the safe side of a bound, which a general root finder's need not. */
public final class SafeSearch {
    private static final double LEAST_LOG_BET = -30;
    private static final double LOG_BET_TOLERANCE = 1e-6;

    private SafeSearch() {}

    /** The least double in (low, high) from which {@code beyond} holds, or {@code high} if there is none. */
    public static double leastAbove(double low, double high, DoublePredicate beyond) {
        for (double middle = (low + high) / 2; low < middle && middle < high; middle = (low + high) / 2) {
            if (beyond.test(middle)) {
                high = middle;
            } else {
                low = middle;
            }
        }
        return high;
    }

    /** The least value found of a unimodal function of the bet λ in (0, 1]. It is the function's value at some bet. */
    public static double leastOverBets(DoubleUnaryOperator function) {
        Minimum inside =
                Minimum.of(logBet -> function.applyAsDouble(Math.exp(logBet)), LEAST_LOG_BET, 0, LOG_BET_TOLERANCE);
        return Math.min(inside.value(), function.applyAsDouble(1));
    }
}
