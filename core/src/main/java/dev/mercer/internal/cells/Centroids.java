package dev.mercer.internal.cells;

import dev.mercer.internal.kernel.Nearness;
import dev.mercer.internal.loops.Loops;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Places centroids by Lloyd's method on a sample. A centroid is a row in the encoded columns, so it passes through a kernel's
 * warps like any other: its cells are midmeans, which a monotone warp keeps near the middle, and modes.
 */
final class Centroids {
    private static final int SAMPLE_EACH = 24;

    /** Small cells get as few as half of those, so that the rounds cost less than routing all the rows. */
    private static final int ROWS_PER_SAMPLED = 8;

    private static final int ROUNDS = 4;

    private Centroids() {}

    static Router choose(Kernel kernel, Points rows, int count, SplittableRandom random, Workers workers) {
        Kernel nearness = Nearness.under(kernel);
        Points sample = rows.select(Splitter.draw(
                rows.rows(),
                Math.min(Math.max(rows.rows() / ROWS_PER_SAMPLED, SAMPLE_EACH * count / 2), SAMPLE_EACH * count),
                random));
        DensePoints centroids = (DensePoints) sample.select(Indices.range(0, count));
        for (int round = 0; round < ROUNDS; round++) {
            int[][] places =
                    new Router(nearness, centroids).route(sample, workers).byCell(count);
            for (int cell = 0; cell < count; cell++) {
                int[] own = Router.Routes.rows(Indices.filter(places[cell], place -> place % Router.OVERLAP == 0));
                for (int column = 0; column < rows.columns() && own.length > 0; column++) {
                    centroids.values().set(cell, column, middle(sample, own, column));
                }
            }
        }
        return new Router(nearness, centroids);
    }

    private static double middle(Points points, int[] rows, int column) {
        double[] sorted = new double[rows.length];
        for (int i = 0; i < rows.length; i++) {
            sorted[i] = points.get(rows[i], column);
        }
        Arrays.sort(sorted);
        if (points.categories(column) > 0) {
            return mode(sorted);
        }
        int outer = sorted.length / 4;
        int inner = sorted.length - 2 * outer;
        return Loops.doubles().total(sorted, outer, inner) / inner;
    }

    private static double mode(double[] sorted) {
        double mode = sorted[0];
        for (int i = 1, longest = 1; i < sorted.length; i++) {
            if (sorted[i - longest] == sorted[i]) {
                mode = sorted[i];
                longest++;
            }
        }
        return mode;
    }
}
