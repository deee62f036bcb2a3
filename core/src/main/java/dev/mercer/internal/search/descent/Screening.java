package dev.mercer.internal.search.descent;

import dev.mercer.internal.kernel.Feature;
import dev.mercer.internal.loops.Largest;
import dev.mercer.internal.loops.Loops;
import dev.mercer.internal.sampling.Partition;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.tuning.TrainingSet;
import java.util.Arrays;
import java.util.List;

/** Finds the columns of a wide table on which the targets depend most, each taken alone. */
public final class Screening {
    /** Enough to show a bend or a valley, and few enough to fill. */
    private static final int BINS = 6;

    private Screening() {}

    /** The {@code count} best columns, ascending. */
    public static int[] best(TrainingSet rows, List<Quantiles> quantiles, int count) {
        Matrix deviations = rows.targets().shifted(-1, rows.means());
        Matrix centred = deviations.times(1 / deviations.largestMagnitude());
        double variance = centred.squaredNorm() / rows.rows();
        double[] scores = new double[quantiles.size()];
        Arrays.setAll(scores, column -> score(bins(rows.points(), column, quantiles.get(column)), centred, variance));
        return Largest.of(Loops.doubles(), scores, scores.length, count);
    }

    private static Partition bins(Points points, int column, Quantiles quantiles) {
        double[] cells = new double[points.rows()];
        Arrays.setAll(cells, row -> points.get(row, column));
        int[] knots = Feature.Warp.lastAtOrBelow(quantiles.knots(), cells);
        long[] bins = new long[cells.length];
        Arrays.setAll(bins, row -> (long)
                (points.categories(column) > 0 ? cells[row] : BINS * quantiles.ranks()[knots[row]]));
        return Partition.of(bins);
    }

    /** The sum of squares between the bins, in standard deviations above what chance gives. */
    private static double score(Partition bins, Matrix centred, double variance) {
        Matrix sums = new Matrix(bins.count(), centred.columns());
        for (int row = 0; row < centred.rows(); row++) {
            int bin = bins.part(row);
            for (int o = 0; o < centred.columns(); o++) {
                sums.set(bin, o, sums.get(bin, o) + centred.get(row, o) / Math.sqrt(bins.size(bin)));
            }
        }
        int freedom = bins.count() - 1;
        return freedom == 0
                ? Double.NEGATIVE_INFINITY
                : (sums.squaredNorm() / variance - freedom) / Math.sqrt(2.0 * freedom);
    }
}
