package dev.mercer.tuning;

import dev.mercer.kernel.Feature;
import dev.mercer.kernel.Kernel;
import dev.mercer.kernel.Mapped;
import dev.mercer.numeric.Points;
import dev.mercer.table.Splitter;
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

    /** Values closer than this share of the range differ only by rounding. */
    private static final double RESOLUTION = 1e-12;

    /** Every distinct value if there are at most {@code intervals} + 1, and else about that many, evenly spread in rank. */
    static Quantiles of(Points points, int column, int intervals) {
        int[] rows = Splitter.sample(points.rows(), MOST_ROWS, 0);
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
            if (count == 0
                    || distinct <= intervals + 1
                    || d == distinct - 1
                    || rank - ranks[count - 1] >= 1.0 / intervals) {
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
                double[] values = Arrays.stream(quantiles.ranks)
                        .map(rank -> (rank - 0.5) * Math.sqrt(12))
                        .toArray();
                features.add(new Feature.Warp(column, quantiles.knots, values));
            }
        }
        return lengthScale -> new Mapped(features, kernel.withLengthScale(lengthScale));
    }
}
