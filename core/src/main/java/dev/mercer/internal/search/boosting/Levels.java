package dev.mercer.internal.search.boosting;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Partition;
import dev.mercer.internal.trees.Tally;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import dev.mercer.tuning.TrainingSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The rows of each category of a column, or of each pair of categories of two. A training row sees the targets only of the
 * groups before its own in a random order (Prokhorenkova et al. 2018), so that its own never leaks into its inputs.
 */
final class Levels {
    /** The mean of all rows counts as this many rows of each category. */
    private static final double PRIOR_ROWS = 2;

    /** Trees find the pairs among few categories by themselves. */
    private static final int LEAST_PAIRED = 16;

    private static final int MOST_PAIRED_COLUMNS = 9;

    /** A category is common from this many rows on, if no more than so many could be as large. */
    private static final int LEAST_COMMON = 50;

    private static final int MOST_COMMON = 50;

    private final int first;
    private final int second;
    private final TrainingSet rows;
    private final long[] keys;
    private final int[] places;
    private final Tally tally;

    /** The targets are centred, and have no column for the first class. */
    private final Matrix targets;

    private Levels(int first, int second, TrainingSet rows, Matrix targets) {
        this.first = first;
        this.second = second;
        this.rows = rows;
        this.targets = targets;
        long[] all = new long[rows.rows()];
        Arrays.setAll(
                all,
                row -> Tally.key(rows.points().get(row, first), rows.points().get(row, second)));
        Partition parts = Partition.of(all);
        keys = IntStream.range(0, parts.count())
                .mapToLong(part -> all[parts.first(part)])
                .sorted()
                .toArray();
        places = new int[all.length];
        Arrays.setAll(places, row -> Arrays.binarySearch(keys, all[row]));
        tally = count();
    }

    /** Those of each column of more than two categories, and of the pairs among the columns with most. */
    static List<Levels> of(TrainingSet rows, Matrix targets, Workers workers) {
        Points points = rows.points();
        int[] columns = Indices.filter(
                Indices.sortedBy(points.columns(), j -> -points.categories(j)), j -> points.categories(j) > 2);
        List<int[]> pairs = new ArrayList<>();
        for (int a = 0; a < columns.length; a++) {
            boolean paired = a < MOST_PAIRED_COLUMNS && points.categories(columns[a]) >= LEAST_PAIRED;
            for (int b = paired ? 0 : a; b <= a; b++) {
                pairs.add(new int[] {columns[a], columns[b]});
            }
        }
        return workers.map(pairs.size(), p -> new Levels(pairs.get(p)[0], pairs.get(p)[1], rows, targets));
    }

    /** For new rows, from all of these. */
    Tally tally() {
        return tally;
    }

    private Tally count() {
        Matrix sums = new Matrix(keys.length + 1, targets.columns() + 1);
        for (int row = 0; row < places.length; row++) {
            add(row, sums);
        }
        Matrix values = new Matrix(sums.rows(), sums.columns());
        for (int place = 0; place < sums.rows(); place++) {
            for (int s = 0; s < sums.columns(); s++) {
                values.set(place, s, value(sums, place, s));
            }
        }
        return new Tally(first, second, keys, values);
    }

    /** The tally's values, each as an array over the rows, for a fit to the {@code groups} that the {@code judged} rows judge. */
    double[][] inputs(int[][] groups, int[] judged) {
        double[][] inputs = new double[targets.columns() + 1][places.length];
        Matrix sums = new Matrix(keys.length, inputs.length);
        for (int[] group : groups) {
            for (int row : group) {
                read(row, sums, inputs);
            }
            for (int row : group) {
                add(row, sums);
            }
        }
        for (int row : judged) {
            read(row, sums, inputs);
        }
        return inputs;
    }

    /** One row barely moves a common category, which therefore has the same values in every row. A count holds no target. */
    private void read(int row, Matrix earlier, double[][] inputs) {
        int last = inputs.length - 1;
        double count = tally.values().get(places[row], last);
        boolean common = count >= Math.max(LEAST_COMMON, (double) places.length / MOST_COMMON);
        for (int s = 0; s < last; s++) {
            inputs[s][row] = common ? tally.values().get(places[row], s) : value(earlier, places[row], s);
        }
        inputs[last][row] = common ? count : count - rows.weights()[row];
    }

    private void add(int row, Matrix sums) {
        int count = targets.columns();
        for (int s = 0; s <= count; s++) {
            sums.data()[places[row] * (count + 1) + s] += rows.weights()[row] * (s < count ? targets.get(row, s) : 1);
        }
    }

    private static double value(Matrix sums, int place, int s) {
        double weight = sums.get(place, sums.columns() - 1);
        return s == sums.columns() - 1 ? weight : sums.get(place, s) / (weight + PRIOR_ROWS);
    }
}
