package dev.mercer.internal.search.descent;

import dev.mercer.internal.kernel.Feature;
import dev.mercer.internal.kernel.Mapped;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.Points;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;

/**
 * Some values of a numeric column, from its least to its greatest, with their ranks.
 *
 * @param ranks the share of rows below each knot, ties counting half
 */
@SuppressWarnings("ArrayRecordComponent")
public record Quantiles(double[] knots, double[] ranks) {
    private static final int MOST_ROWS = 50_000;
    private static final int RANK_INTERVALS = 256;
    private static final double REACH = 3;

    /** Values closer than this share of the range differ only by rounding. */
    private static final double RESOLUTION = 1e-12;

    /** In a spread, the outer intervals count for at least this, so that a rare value is not put far from all others. */
    private static final double LEAST_TAIL_SHARE = 0.02;

    /** A spread that a few outliers cannot inflate: the mean distance between two rows, given the rise between knots. */
    private double spread(double[] rises) {
        double spread = 0;
        for (int i = 0; i < rises.length; i++) {
            double below = (ranks[i] + ranks[i + 1]) / 2;
            spread += 2 * rises[i] * Math.max(below * (1 - below), LEAST_TAIL_SHARE);
        }
        return spread;
    }

    /** The rise of {@code values}, one for each knot, from each knot to the next, at a spread of 1. */
    double[] rises(double[] values) {
        double[] rises = new double[values.length - 1];
        Arrays.setAll(rises, i -> values[i + 1] - values[i]);
        double spread = spread(rises);
        Arrays.setAll(rises, i -> rises[i] / spread);
        return rises;
    }

    /** The broken line with these rises and a mean near 0. It keeps its outer slopes for a few ranges beyond the knots. */
    Feature.Warp warp(int column, double[] rises) {
        int last = rises.length;
        double reach = REACH * (knots[last] - knots[0]);
        double[] at = new double[last + 3];
        double[] values = new double[last + 3];
        System.arraycopy(knots, 0, at, 1, knots.length);
        for (int i = 0; i < last; i++) {
            values[i + 2] = values[i + 1] + rises[i];
        }
        // The outermost interval alone may be too short to give a steady slope.
        int outer = Math.max(last / 8, 1);
        at[0] = knots[0] - reach;
        values[0] = -reach * values[1 + outer] / (knots[outer] - knots[0]);
        at[last + 2] = knots[last] + reach;
        values[last + 2] = values[last + 1]
                + reach * (values[last + 1] - values[last + 1 - outer]) / (knots[last] - knots[last - outer]);
        double mean = 0;
        for (int i = 0; i < last; i++) {
            mean += rises[i] * (1 - (ranks[i] + ranks[i + 1]) / 2);
        }
        for (int i = 0; i < values.length; i++) {
            values[i] -= mean;
        }
        return new Feature.Warp(column, at, values);
    }

    /** Every distinct value if there are at most {@code intervals} + 1, and else about that many, evenly spread in rank; none for a categorical column. */
    public static Quantiles of(Points points, int column, int intervals) {
        if (points.categories(column) > 0) {
            return new Quantiles(new double[0], new double[0]);
        }
        int[] rows = Splitter.sample(points.rows(), MOST_ROWS, Purpose.unseeded());
        double[] sorted = new double[rows.length];
        Arrays.setAll(sorted, i -> points.get(rows[i], column) + 0.0);
        Arrays.sort(sorted);
        int size = sorted.length;
        double gap = RESOLUTION * (sorted[size - 1] - sorted[0]);
        int[] starts = new int[size + 1];
        int distinct = 0;
        for (int i = 0; i < size; i++) {
            if (i == 0 || sorted[i] - sorted[i - 1] > gap) {
                starts[distinct++] = i;
            }
        }
        starts[distinct] = size;
        double[] knots = new double[distinct];
        double[] ranks = new double[distinct];
        int count = 0;
        for (int d = 0; d < distinct; d++) {
            double rank = (starts[d] + starts[d + 1]) / (2.0 * size);
            boolean outermost = d == 0 || d == distinct - 1;
            if (outermost || distinct <= intervals + 1 || rank - ranks[count - 1] >= 1.0 / intervals) {
                knots[count] = sorted[starts[d]];
                ranks[count++] = rank;
            }
        }
        return new Quantiles(Arrays.copyOf(knots, count), Arrays.copyOf(ranks, count));
    }

    /** The kernel at each length scale; for {@link ColumnScale#RANK}, on the ranks that values have among {@code points}. */
    public static DoubleFunction<Kernel> family(Kernel kernel, ColumnScale scale, Points points) {
        if (scale != ColumnScale.RANK) {
            return kernel::withLengthScale;
        }
        List<Feature> features = new ArrayList<>();
        for (int column = 0; column < points.columns(); column++) {
            if (points.categories(column) > 0) {
                features.add(new Feature.Copy(column));
            } else {
                Quantiles quantiles = of(points, column, RANK_INTERVALS);
                double[] values = Matrices.map(quantiles.ranks, rank -> (rank - 0.5) * Math.sqrt(12));
                features.add(new Feature.Warp(column, quantiles.knots, values));
            }
        }
        return lengthScale -> new Mapped(features, kernel.withLengthScale(lengthScale));
    }
}
