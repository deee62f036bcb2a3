package dev.mercer.certificate;

import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;

/** One-dimensional searches whose errors fall on the safe side of a bound, which a general root finder's need not. */
final class Search {
    private static final double GOLDEN = (Math.sqrt(5) - 1) / 2;
    private static final double LEAST_LOG_BET = -30;
    private static final double LOG_BET_TOLERANCE = 1e-6;

    private Search() {}

    /** The least double in (low, high) from which {@code beyond} holds, or {@code high} if there is none. */
    static double leastAbove(double low, double high, DoublePredicate beyond) {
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
    static double leastOverBets(DoubleUnaryOperator function) {
        double low = LEAST_LOG_BET;
        double high = 0;
        double left = high - GOLDEN * (high - low);
        double right = low + GOLDEN * (high - low);
        double atLeft = function.applyAsDouble(Math.exp(left));
        double atRight = function.applyAsDouble(Math.exp(right));
        while (high - low > LOG_BET_TOLERANCE) {
            if (atLeft < atRight) {
                high = right;
                right = left;
                atRight = atLeft;
                left = high - GOLDEN * (high - low);
                atLeft = function.applyAsDouble(Math.exp(left));
            } else {
                low = left;
                left = right;
                atLeft = atRight;
                right = low + GOLDEN * (high - low);
                atRight = function.applyAsDouble(Math.exp(right));
            }
        }
        return Math.min(Math.min(atLeft, atRight), function.applyAsDouble(1));
    }
}
