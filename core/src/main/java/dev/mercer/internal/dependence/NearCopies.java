package dev.mercer.internal.dependence;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.numeric.Workers;
import dev.mercer.table.Column;
import java.util.Arrays;
import java.util.List;

/**
 * Finds rows that are not quite equal, but far nearer each other than the rest are: copies that were rounded, jittered
 * or measured again. A few rows are probed for a gap between their nearest neighbours and the next. If many have one,
 * all rows within such a distance of each other are joined.
 */
final class NearCopies {
    private static final int PROBES = 96;

    /** The share of probes that must show a gap, which is several times what chance gives. */
    private static final double LEAST_WITH_GAP = 0.1;

    /** A gap is a ratio of distances that this share of independent rows would show, and at least the next ratio. */
    private static final double GAP_BY_CHANCE = 0.01;

    private static final double LEAST_GAP = 3;

    /** Copies differ by less than this many standard deviations in a typical column. */
    private static final double LARGEST_DIFFERENCE = 0.1;

    /** Larger or fewer clumps than these are the shape of the population, and not copies. */
    private static final int MOST_COPIES = 50;

    private static final int LEAST_CLUMPS = 20;
    private static final int NEIGHBOURS = 2 * MOST_COPIES;

    /** The radius is this many times the median clump's, so as to reach the widest. */
    private static final double REACH = 2.5;

    /** The radius lies in a gap if, for most clumps, the next row is this many radii away. */
    private static final double CLEARANCE = 1.5;

    private static final double LEAST_CLEAR = 0.7;

    /** Among so few rows, every pair is tried. */
    private static final int LEAF_ROWS = 24;

    private final Embedding points;
    private final int[] leaders;
    private final int[] sizes;
    private final double radius;

    private NearCopies(Embedding points, double radius) {
        this.points = points;
        this.radius = radius;
        leaders = Indices.range(0, points.rows());
        sizes = new int[leaders.length];
        Arrays.fill(sizes, 1);
    }

    /** For each of the {@code rows}, no two of which are equal, the place of the first that it is a near copy of. */
    static int[] leaders(List<Column> columns, int[] rows, Workers workers) {
        if (rows.length < 2 * LEAST_CLUMPS) {
            return Indices.range(0, rows.length);
        }
        Embedding points = Embedding.of(columns, rows);
        NearCopies copies = new NearCopies(points, radius(points, workers));
        if (copies.radius > 0) {
            copies.joinWithin(Indices.range(0, rows.length));
        }
        Arrays.setAll(copies.leaders, copies::leader);
        return copies.leaders;
    }

    /** The distance within which rows are copies, or 0 if too few are. */
    private static double radius(Embedding points, Workers workers) {
        int probes = Math.min(PROBES, points.rows());
        int neighbours = Math.min(NEIGHBOURS, points.rows() / 3);
        int[] probed = new int[probes];
        Arrays.setAll(probed, probe -> (int) ((long) probe * points.rows() / probes));
        double[][] nearest = Probes.nearest(points, probed, neighbours, workers);
        double[] growths = new double[probes];
        for (int probe = 0; probe < probes; probe++) {
            growths[probe] = nearest[probe][neighbours - 1] / nearest[probe][neighbours / 2 - 1];
        }
        Arrays.sort(growths);
        // In d dimensions, twice the neighbours lie 2^(1/d) as far, and a gap of g has the chance g^−d.
        double dimension = Math.log(2) / Math.log(growths[probes / 2]);
        double gap = Math.max(LEAST_GAP, Math.pow(GAP_BY_CHANCE, -1 / dimension));
        double largest = LARGEST_DIFFERENCE * Math.sqrt(points.columns());
        int mostCopies = Math.min(MOST_COPIES, points.rows() / LEAST_CLUMPS);

        double[] clumps = new double[probes];
        int found = 0;
        for (double[] distances : nearest) {
            int copies = mostCopies;
            while (copies > 0 && !(distances[copies - 1] < Math.min(largest, distances[copies] / gap))) {
                copies--;
            }
            if (copies > 0) {
                clumps[found++] = distances[copies - 1];
            }
        }
        Arrays.sort(clumps, 0, found);
        if (found < LEAST_WITH_GAP * probes) {
            return 0;
        }
        double radius = Math.max(REACH * clumps[found / 2], Float.MIN_NORMAL);
        return isGap(nearest, radius) ? radius : 0;
    }

    /** Whether most rows with a neighbour in the radius have none just past it. Crowded rows have some at every scale. */
    private static boolean isGap(double[][] nearest, double radius) {
        int clumped = 0;
        int clear = 0;
        for (double[] distances : nearest) {
            int inside = Indices.count(distances.length, i -> distances[i] <= radius);
            clumped += inside > 0 ? 1 : 0;
            clear += inside > 0 && inside < distances.length && distances[inside] > CLEARANCE * radius ? 1 : 0;
        }
        return clear >= LEAST_CLEAR * clumped;
    }

    /** Halves the rows along their widest coordinate, with an overlap of the radius, until every pair can be tried. */
    private void joinWithin(int[] rows) {
        Workers.checkInterrupted();
        int axis = points.widest(rows);
        double cut = points.mean(rows, axis);
        int[] above = Indices.where(rows.length, i -> points.get(rows[i], axis) > cut);
        if (rows.length <= LEAF_ROWS || above.length == 0 || above.length == rows.length) {
            for (int i = 1; i < rows.length; i++) {
                for (int j = Math.max(0, i - LEAF_ROWS); j < i; j++) {
                    join(rows[j], rows[i]);
                }
            }
            return;
        }
        int[] below = Indices.where(rows.length, i -> points.get(rows[i], axis) <= cut + radius);
        if (below.length + above.length > rows.length + Math.min(above.length, rows.length / 2) / 2) {
            // Rows this crowded would be tried again at every level, and are joined through other pairs anyway.
            below = Indices.where(rows.length, i -> points.get(rows[i], axis) <= cut);
        }
        joinWithin(Indices.select(rows, below));
        joinWithin(Indices.select(rows, above));
    }

    private void join(int one, int other) {
        int first = Math.min(leader(one), leader(other));
        int second = Math.max(leader(one), leader(other));
        if (first != second
                && sizes[first] + sizes[second] <= NEIGHBOURS
                && points.squaredDistance(one, other) <= radius * radius) {
            leaders[second] = first;
            sizes[first] += sizes[second];
        }
    }

    private int leader(int row) {
        int leader = row;
        while (leaders[leader] != leader) {
            leader = leaders[leader];
        }
        return leader;
    }
}
