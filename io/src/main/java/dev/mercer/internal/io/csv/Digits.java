package dev.mercer.internal.io.csv;

import dev.mercer.model.Predictions;
import java.math.RoundingMode;

/**
 * Rounds predictions for writing, to the digits that mean something: eight, counted from the first digit of the
 * interval's half-width. So a fit that is exact keeps them all, and so does one whose error is unknown.
 */
public final class Digits {
    /** Far finer than any error, and enough to tell two solvers or two runs apart. */
    private static final int KEPT = 8;

    private Digits() {}

    public static double value(Predictions predictions, int row) {
        return rounded(predictions.value(row), halfWidth(predictions, row), RoundingMode.HALF_EVEN);
    }

    /** Rounded down, so that the written interval covers all that the model's does. */
    public static double lower(Predictions predictions, int row) {
        return rounded(predictions.lower(row), halfWidth(predictions, row), RoundingMode.FLOOR);
    }

    public static double upper(Predictions predictions, int row) {
        return rounded(predictions.upper(row), halfWidth(predictions, row), RoundingMode.CEILING);
    }

    public static double quantile(Predictions predictions, int row, double share) {
        return rounded(predictions.quantile(row, share), halfWidth(predictions, row), RoundingMode.HALF_EVEN);
    }

    /** Digits count from the nearer of 0 and 1, so that rows which are all but certain can still be ranked. */
    public static double probability(double probability) {
        return rounded(probability, 1 - probability, RoundingMode.HALF_EVEN);
    }

    private static double halfWidth(Predictions predictions, int row) {
        return (predictions.upper(row) - predictions.lower(row)) / 2;
    }

    /** A value smaller than {@code scale} keeps as many digits of its own. */
    private static double rounded(double value, double scale, RoundingMode direction) {
        double least = Math.min(scale, Math.abs(value));
        if (!(least > 0 && Double.isFinite(scale))) {
            return value;
        }
        int decimals = KEPT - 1 - (int) Math.floor(Math.log10(least));
        double steps = Decimals.steps(value, decimals);
        if (!(Math.abs(steps) < Decimals.MOST_STEPS)) {
            return value;
        }
        double nearest = Decimals.of(steps, decimals);
        return switch (direction) {
            case FLOOR -> nearest > value ? Decimals.of(steps - 1, decimals) : nearest;
            case CEILING -> nearest < value ? Decimals.of(steps + 1, decimals) : nearest;
            default -> nearest;
        };
    }
}
