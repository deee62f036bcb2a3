package dev.mercer.internal.statistics;

import java.util.function.DoubleUnaryOperator;

/** The lowest point that a search tried. The value is the function's own there, so it is safe to use in a bound. */
public record Minimum(double at, double value) {
    private static final double GOLDEN = (Math.sqrt(5) - 1) / 2;

    /**
     * Golden-section search of a function that falls and then rises. Unlike methods that interpolate, it accepts kinks,
     * and a function that is infinite towards {@code low}.
     */
    public static Minimum of(DoubleUnaryOperator f, double low, double high, double tolerance) {
        Minimum left = trial(f, high - GOLDEN * (high - low));
        Minimum right = trial(f, low + GOLDEN * (high - low));
        while (high - low > tolerance) {
            if (left.value < right.value) {
                high = right.at;
                right = left;
                left = trial(f, high - GOLDEN * (high - low));
            } else {
                low = left.at;
                left = right;
                right = trial(f, low + GOLDEN * (high - low));
            }
        }
        return right.orLower(left);
    }

    public Minimum orLower(Minimum other) {
        return other.value < value ? other : this;
    }

    private static Minimum trial(DoubleUnaryOperator f, double x) {
        return new Minimum(x, f.applyAsDouble(x));
    }
}
