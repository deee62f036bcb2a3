package dev.mercer.internal.response;

import dev.mercer.internal.columns.Fence;
import dev.mercer.internal.encoding.Bulk;
import dev.mercer.internal.encoding.TableEncoder;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.SparsePoints;
import dev.mercer.numeric.Workers;
import dev.mercer.table.ColumnType;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The targets that the training rows show to be plainly wrong. One such number would outweigh all the others' errors.
 *
 * @param fence any number outside it
 * @param slips numbers inside it that the rows most like their own belie
 */
public record WildTargets(Fence fence, List<Double> slips) {
    /** A target is wild from this many times as far from the median as the rest. */
    private static final double JUMP = 5;

    /** No column explains a target this many times as far out as the rest. */
    private static final double ABSURD = 1e4;

    /** With more plain codes than this, those among the held-out rows would set the intervals. */
    private static final double MOST_CODES = 0.05;

    /** A column explains far targets if chance would bring their rows so close in one table out of a hundred. */
    private static final double CHANCE = 0.01;

    public WildTargets {
        slips = List.copyOf(slips);
    }

    boolean include(double value) {
        return fence.excludes(value) || slips.contains(value);
    }

    /** Judges the targets of the rows of {@code table}, which {@code encoder} made {@code points} of. */
    public static Optional<WildTargets> among(
            Table table, String target, double[] values, TableEncoder encoder, Points points, Workers workers) {
        return Bulk.of(values, JUMP).map(found -> {
            int[] doubtful = Indices.where(
                    values.length,
                    row -> found.excludes(values[row]) && !isPlain(found, values[row]) && !Bulk.isCode(values[row]));
            boolean manyZeros = Indices.count(doubtful.length, i -> values[doubtful[i]] == 0) > Bulk.few(values.length);
            Bulk bulk = manyZeros || explained(doubtful, encoder, points)
                    ? Bulk.of(values, ABSURD).orElseThrow()
                    : found;
            refuseWhatCouldBeReal(table, target, values, bulk);
            int[] slips = Slips.among(Matrices.map(values, value -> bulk.excludes(value) ? 0 : value), points, workers);
            int[] unexplained = explained(slips, encoder, points) ? new int[0] : slips;
            List<Double> belied =
                    Arrays.stream(unexplained).mapToObj(row -> values[row]).toList();
            return new WildTargets(bulk.fence(0), belied);
        });
    }

    /** Only codes for no data, and numbers that nothing could explain: a series may leap, and its filter judges that. */
    public static Optional<WildTargets> inSeries(Table table, String target, double[] values) {
        return Bulk.of(values, ABSURD).map(bulk -> {
            refuseWhatCouldBeReal(table, target, values, bulk);
            return new WildTargets(bulk.fence(0), List.of());
        });
    }

    private static boolean isPlain(Bulk bulk, double value) {
        return bulk.isPlainCode(value) || Math.abs(value - bulk.middle()) > ABSURD * bulk.reach();
    }

    private static void refuseWhatCouldBeReal(Table table, String target, double[] values, Bulk bulk) {
        int[] wild = Indices.where(values.length, row -> bulk.excludes(values[row]));
        int few = Bulk.few(values.length);
        Set<Double> met = new HashSet<>();
        for (int row : wild) {
            double value = values[row];
            int count = met.add(value) ? Indices.count(wild.length, i -> values[wild[i]] == value) : 0;
            double most =
                    isPlain(bulk, value) ? Math.max(few, MOST_CODES * values.length) : Bulk.isCode(value) ? 0 : few;
            if (count > most) {
                String cell = NumberColumn.format(value);
                String others = NumberColumn.format(bulk.least()) + " to " + NumberColumn.format(bulk.greatest());
                throw InputException.of(
                        "%s: %s is the target of %s training rows, and the others lie from %s. If it stands for no data,"
                                + " give %s; if it is real, give a %s that holds every possible target",
                        table.where(row, target), cell, count, others, Setting.MISSING.is(cell), Setting.RANGE);
            }
        }
    }

    /**
     * Whether the rows lie together in some column, as a rare kind of row does and slips do not. Dates are passed over,
     * since a fault comes in bursts.
     */
    private static boolean explained(int[] far, TableEncoder encoder, Points points) {
        if (far.length < 2) {
            return false;
        }
        double[] first = points.row(far[0]);
        for (int column = 0; column < first.length; column++) {
            boolean absent = points instanceof SparsePoints && first[column] == 0;
            if (absent || encoder.inputs().get(encoder.inputOf(column)).type() == ColumnType.DATE) {
                continue;
            }
            int j = column;
            DoubleSummaryStatistics span =
                    Arrays.stream(far).mapToDouble(row -> points.get(row, j)).summaryStatistics();
            Fence interval = new Fence(span.getMin(), span.getMax());
            double share = (double) Indices.count(points.rows(), row -> !interval.excludes(points.get(row, j)))
                    / points.rows();
            // k rows at random fall within some interval of this share with a chance of at most k·share^(k−1).
            if (far.length * Math.pow(share, far.length - 1.0) < CHANCE / first.length) {
                return true;
            }
        }
        return false;
    }
}
