package dev.mercer.internal.uncertainty;

import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.numeric.InputException;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;

/**
 * The limits that a target's training rows keep to. They are a guess, so a row beyond them counts as missed.
 *
 * @param predictions whether these are clipped too, and not only intervals and quantiles
 */
public record Extent(double low, double high, boolean predictions) {
    public static final Extent NONE = new Extent(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, false);

    /** A pile has at least this many rows, and this share of them. */
    private static final int LEAST_PILE = 5;

    private static final double LEAST_PILE_SHARE = 0.005;

    /** Shares and percentages end here, if four times as many rows lie this near. */
    private static final double[] WHOLES = {1, 100};

    private static final double NEAR = 0.98;

    public Extent {
        if (!(low <= high)) {
            throw new InputException("a target's lower limit cannot be above its upper one");
        }
    }

    /** Rows in time may well go where they have not been, so only a sign is kept of {@code timed} ones. */
    static Extent of(double[] targets, boolean timed, boolean predictions) {
        double least = Arrays.stream(targets).min().orElseThrow();
        double most = Arrays.stream(targets).max().orElseThrow();
        double pile = timed ? Double.POSITIVE_INFINITY : Math.max(LEAST_PILE, LEAST_PILE_SHARE * targets.length);
        double low = least >= 0 ? 0 : Double.NEGATIVE_INFINITY;
        double high = most <= 0 && least < 0 ? 0 : Double.POSITIVE_INFINITY;
        for (double whole : WHOLES) {
            boolean reached = least >= 0
                    && most <= whole
                    && Indices.count(targets.length, row -> targets[row] >= NEAR * whole) >= 4 * pile;
            high = reached ? whole : high;
        }
        return new Extent(
                Indices.count(targets.length, row -> targets[row] == least) >= pile ? least : low,
                Indices.count(targets.length, row -> targets[row] == most) >= pile ? most : high,
                predictions);
    }

    /**
     * The errors, with each that a limit cut short replaced by an uncut one that is at least as large. Otherwise intervals
     * would learn to end a hair short of the limit, and miss the very rows that lie on it.
     */
    double[] uncut(double[] errors, double[] actual) {
        IntPredicate cut = row -> errors[row] < 0 ? actual[row] == low : actual[row] == high;
        double[] whole = Indices.select(errors, Indices.where(errors.length, cut.negate()));
        Arrays.sort(whole);
        SplittableRandom random = Purpose.unseeded();
        double[] completed = errors.clone();
        for (int row : Indices.where(errors.length, cut)) {
            int found = Arrays.binarySearch(whole, errors[row]);
            int place = found < 0 ? -found - 1 : found;
            int from = errors[row] < 0 ? 0 : place;
            int to = errors[row] < 0 ? place : whole.length;
            completed[row] = from < to ? whole[random.nextInt(from, to)] : errors[row];
        }
        return completed;
    }

    double clip(double value) {
        return Math.max(low, Math.min(high, value));
    }

    double[] predicted(double[] values) {
        return predictions ? Matrices.map(values, this::clip) : values;
    }
}
