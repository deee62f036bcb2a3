package dev.mercer.internal.search.series;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.series.Track;
import java.util.Arrays;

/**
 * One series, earliest row first.
 *
 * @param rows their places in the table
 * @param steps their times, in steps
 */
@SuppressWarnings("ArrayRecordComponent")
public record History(int[] rows, double[] steps, double[] values, double[] weights) {
    private static final int FIRST_CHANGES = 100;

    public int size() {
        return rows.length;
    }

    /** How many rows lie at or before a step. */
    public int until(double step) {
        return Track.until(steps, step);
    }

    public History slice(int from, int to) {
        return select(Indices.range(from, to));
    }

    public History select(int[] places) {
        return new History(
                Indices.select(rows, places),
                Indices.select(steps, places),
                Indices.select(values, places),
                Indices.select(weights, places));
    }

    History latest(int count) {
        return count >= size() ? this : slice(size() - count, size());
    }

    public History withValues(double[] others) {
        return new History(rows, steps, others, weights);
    }

    /** A value that has no logarithm counts as half the least so far that has. */
    History logarithms() {
        double least =
                Arrays.stream(values).filter(value -> value > 0).findFirst().orElse(1);
        double[] logarithms = new double[size()];
        for (int row = 0; row < logarithms.length; row++) {
            least = values[row] > 0 ? Math.min(least, values[row]) : least;
            logarithms[row] = StrictMath.log(Math.max(values[row], least / 2));
        }
        return withValues(logarithms);
    }

    /** The mean size of the values. */
    public double magnitude() {
        return Arrays.stream(values).map(Math::abs).average().orElse(0);
    }

    /** The median square of the first changes from row to row; 0 if it is {@link #lumpy}, so that no move is an outlier. */
    double usualSquare() {
        double[] squares = new double[lumpy() ? 0 : Math.min(size() - 1, FIRST_CHANGES)];
        Arrays.setAll(squares, row -> Math.pow(values[row + 1] - values[row], 2));
        Arrays.sort(squares);
        return squares.length == 0 ? 0 : squares[squares.length / 2];
    }

    /** Whether many rows repeat the one before, as where most days sell nothing. */
    boolean lumpy() {
        return 4 * Indices.count(size(), row -> row > 0 && values[row] == values[row - 1]) > size();
    }
}
