package dev.mercer.internal.response;

import dev.mercer.internal.encoding.Bulk;
import dev.mercer.internal.loops.Largest;
import dev.mercer.internal.loops.Loops;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Finds a lost decimal point in a skewed amount. A price that is 100 times too large may barely pass the dearest true
 * one, but that one has dear neighbours, and the slip does not.
 */
final class Slips {
    /** A slip is at least this many times its neighbours' median, and this jump beyond any other row's ratio. */
    private static final double LEAST_RATIO = 20;

    private static final double JUMP = 3;
    private static final int NEIGHBOURS = 5;

    /** Only the largest targets are judged, since a slip among the others does little harm. */
    private static final int MOST_JUDGED = 256;

    /** Neighbours are sought among the judged rows and about this many others, which bounds the time. */
    private static final int SEARCHED = 2000;

    private Slips() {}

    /** The rows whose target is a slip, and equals no sound row's. Only positive values take part. */
    static int[] among(double[] values, Points points, Workers workers) {
        int[] positive = Indices.where(values.length, row -> values[row] > 0);
        double[] amounts = Indices.select(values, positive);
        DoubleSummaryStatistics range = Arrays.stream(amounts).summaryStatistics();
        if (!(points instanceof DensePoints dense)
                || amounts.length < 4 * NEIGHBOURS
                || range.getMax() < LEAST_RATIO * range.getMin()) {
            return new int[0];
        }
        int[] judged = Indices.select(positive, largest(amounts, Math.min(amounts.length / 2, MOST_JUDGED)));
        int step = 1 + positive.length / SEARCHED;
        IntStream spaced =
                IntStream.iterate(0, i -> i < positive.length, i -> i + step).map(i -> positive[i]);
        int[] searched =
                IntStream.concat(IntStream.of(judged), spaced).distinct().toArray();
        double[] theirs = Indices.select(values, searched);
        double[] ascending = theirs.clone();
        Arrays.sort(ascending);
        // No row's neighbours have a lower median than the cheapest rows have.
        if (range.getMax() / ascending[NEIGHBOURS / 2] <= LEAST_RATIO) {
            return new int[0];
        }
        // The judged rows come first among these.
        DensePoints among = dense.select(searched);
        // More zeros than ratios put the median at zero, from which a ratio is measured.
        double[] ratios = new double[2 * judged.length + 1];
        double[] dearest = Indices.select(amounts, largest(amounts, 2 * Bulk.few(amounts.length)));
        double dear = Arrays.stream(dearest).min().orElseThrow();
        workers.forEach(judged.length, i -> {
            double near = neighboursMedian(i, among, theirs);
            // A steep law may take the last of the dearest rows far past the others.
            ratios[i] = near < dear ? values[judged[i]] / near : 1;
        });
        Optional<Bulk> usual = Bulk.of(ratios, JUMP);
        IntPredicate far =
                i -> ratios[i] > LEAST_RATIO && usual.isPresent() && usual.get().excludes(ratios[i]);
        int[] belied = Indices.select(judged, Indices.where(judged.length, far));
        double[] slips = Indices.select(values, belied);
        return Indices.filter(belied, row -> count(values[row], values) == count(values[row], slips));
    }

    private static int count(double value, double[] among) {
        return Indices.count(among.length, i -> among[i] == value);
    }

    private static double neighboursMedian(int row, DensePoints points, double[] values) {
        double[] cells = points.values().data();
        double[] widest = new double[points.columns()];
        Arrays.setAll(widest, column -> points.categories(column) > 0 ? 1 : Double.POSITIVE_INFINITY);
        double[] nearness = new double[values.length];
        for (int other = 0; other < nearness.length; other++) {
            nearness[other] = other == row ? Double.NEGATIVE_INFINITY : -distance(cells, row, other, widest);
        }
        double[] near = Indices.select(values, largest(nearness, NEIGHBOURS));
        Arrays.sort(near);
        return near[NEIGHBOURS / 2];
    }

    /** The sum of the columns' gaps, each counted up to its {@code widest}. */
    private static double distance(double[] cells, int row, int other, double[] widest) {
        double sum = 0;
        for (int column = 0; column < widest.length; column++) {
            double gap = Math.abs(cells[row * widest.length + column] - cells[other * widest.length + column]);
            sum += gap > widest[column] ? widest[column] : gap;
        }
        return sum;
    }

    private static int[] largest(double[] values, int count) {
        return Largest.of(Loops.doubles(), values, values.length, count);
    }
}
