package dev.mercer.internal.dependence;

import dev.mercer.numeric.Workers;
import java.util.Arrays;

/**
 * Finds the nearest rows to some probes, in one pass for every 64. Every axis is cut into bins, and each bin marks the
 * probes that reach it. A row is measured only against those that reach it on all axes, which soon are hardly any.
 */
final class Probes {
    /** Coordinates have variance 1, and the outermost bins go on for ever. */
    private static final int BINS = 64;

    private static final int BINS_PER_UNIT = 8;

    /** Rows are taken in runs from all over the table, so that the probes' reach shrinks early even if it is sorted. */
    private static final int RUN = 32;

    private static final int MOST_ROUNDS = 64;
    private static final int LEAST_ROWS_A_ROUND = 512;

    /** More than the rounding of a distance in floats. */
    private static final double SLACK = 1e-4;

    private final Embedding points;
    private final int[] probes;
    private final float[][] nearest;
    private final long[] reached;

    private Probes(Embedding points, int[] probes, int count) {
        this.points = points;
        this.probes = probes;
        nearest = new float[probes.length][count];
        for (float[] squares : nearest) {
            Arrays.fill(squares, Float.POSITIVE_INFINITY);
        }
        reached = new long[points.columns() * BINS];
    }

    /** For each of the {@code probes}, the distances to the {@code count} nearest other rows, ascending. */
    static double[][] nearest(Embedding points, int[] probes, int count, Workers workers) {
        double[][] distances = new double[probes.length][count];
        int teams = (probes.length + Long.SIZE - 1) / Long.SIZE;
        workers.forEach(teams, team -> {
            int from = team * probes.length / teams;
            int[] own = Arrays.copyOfRange(probes, from, (team + 1) * probes.length / teams);
            float[][] squares = new Probes(points, own, count).search();
            for (int probe = 0; probe < own.length; probe++) {
                for (int i = 0; i < count; i++) {
                    distances[from + probe][i] = Math.sqrt(squares[probe][i]);
                }
            }
        });
        return distances;
    }

    private float[][] search() {
        int rounds = Math.min(points.rows() / LEAST_ROWS_A_ROUND + 1, MOST_ROUNDS);
        for (int round = 0; round < rounds; round++) {
            Workers.checkInterrupted();
            markReach();
            for (int from = round * RUN; from < points.rows(); from += rounds * RUN) {
                for (int row = from; row < Math.min(from + RUN, points.rows()); row++) {
                    offer(row);
                }
            }
        }
        return nearest;
    }

    private void markReach() {
        Arrays.fill(reached, 0);
        for (int probe = 0; probe < probes.length; probe++) {
            double reach = Math.sqrt(nearest[probe][nearest[probe].length - 1]) * (1 + SLACK) + SLACK;
            for (int axis = 0; axis < points.columns(); axis++) {
                double centre = points.get(probes[probe], axis);
                for (int bin = bin(centre - reach), last = bin(centre + reach); bin <= last; bin++) {
                    reached[axis * BINS + bin] |= 1L << probe;
                }
            }
        }
    }

    private static int bin(double coordinate) {
        int bin = (int) (coordinate * BINS_PER_UNIT + BINS / 2.0);
        return bin < 0 ? 0 : bin < BINS ? bin : BINS - 1;
    }

    private void offer(int row) {
        long candidates = -1;
        for (int axis = 0; axis < points.columns(); axis++) {
            candidates &= reached[axis * BINS + bin(points.get(row, axis))];
        }
        for (; candidates != 0; candidates &= candidates - 1) {
            int probe = Long.numberOfTrailingZeros(candidates);
            float[] squares = nearest[probe];
            float square = points.squaredDistance(probes[probe], row);
            if (square < squares[squares.length - 1] && row != probes[probe]) {
                int found = Arrays.binarySearch(squares, square);
                int place = found < 0 ? -found - 1 : found;
                System.arraycopy(squares, place, squares, place + 1, squares.length - 1 - place);
                squares[place] = square;
            }
        }
    }
}
