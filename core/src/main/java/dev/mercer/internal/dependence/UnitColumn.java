package dev.mercer.internal.dependence;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Partition;
import dev.mercer.numeric.Workers;
import dev.mercer.table.Column;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.TextColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;

/** Finds a column that may say which patient, customer or device each row is about, though no one said so. */
public final class UnitColumn {
    /** With fewer values, a column lists kinds of thing, and new rows will be of those kinds. */
    private static final int LEAST_NAMED = 10;

    private static final int LEAST_UNNAMED = 20;
    private static final int SMALLEST_UNNAMED = 2;
    private static final int LARGEST_UNNAMED = 50;

    /** Where fewer rows than this share their value, most are about new units already. */
    private static final double LEAST_REPEATED = 0.25;

    /** A measurement names units only if each value has about equally many rows: this bounds variance ÷ mean. */
    private static final double MOST_DISPERSION = 2;

    /** The variance of the units' own effects must be this share of that within them, and beyond chance. */
    private static final double LEAST_EFFECT = 0.25;

    private static final double STANDARD_ERRORS = 4.5;

    /** Among more columns than this, only text is looked at, since each look costs a pass over the rows. */
    private static final int MOST_COLUMNS = 64;

    /** Each look takes some 50 bytes a row, so only this many are taken at once. */
    private static final int MOST_AT_ONCE = 4;

    private UnitColumn() {}

    /** Of the columns that are named so, that with the most values; or else that whose values matter most. */
    public static Optional<Column> find(Observations rows, Records records, Workers workers) {
        Optional<Column> named = rows.otherColumns().stream()
                .filter(column -> ColumnNames.namesUnit(column.name()) && CellHashes.mayName(column))
                .filter(column -> repeats(CellHashes.partition(column), LEAST_NAMED))
                .max(Comparator.comparingInt(
                        column -> CellHashes.partition(column).count()));
        // Copies would make every column look like a unit.
        int[] originals = records.originals();
        return named.or(() -> byEffect(rows.select(Indices.where(rows.rows(), row -> originals[row] == row)), workers)
                .flatMap(rows.table()::findOrSpare));
    }

    private static Optional<String> byEffect(Observations rows, Workers workers) {
        List<Column> columns = rows.otherColumns();
        boolean narrow = columns.size() <= MOST_COLUMNS;
        columns.removeIf(column -> !(column instanceof TextColumn || (column instanceof NumberColumn && narrow)));
        List<Double> effects = new Workers(Math.min(workers.count(), MOST_AT_ONCE))
                .map(columns.size(), j -> effectIfUnit(rows, columns.get(j)));
        Optional<String> best = Optional.empty();
        double largest = LEAST_EFFECT;
        for (int j = 0; j < columns.size(); j++) {
            best = effects.get(j) > largest ? Optional.of(columns.get(j).name()) : best;
            largest = Math.max(largest, effects.get(j));
        }
        return best;
    }

    /** The column's {@link #effect}, or 0 if its values do not repeat as the names of units do. */
    private static double effectIfUnit(Observations rows, Column column) {
        if (CellHashes.leastDistinct(column) > rows.rows() / SMALLEST_UNNAMED) {
            return 0;
        }
        Partition units = CellHashes.partition(column);
        double size = (double) units.rows() / units.count();
        boolean even = units.collisionRate() * units.rows() - size <= MOST_DISPERSION;
        boolean small = size >= SMALLEST_UNNAMED && size <= LARGEST_UNNAMED;
        return repeats(units, LEAST_UNNAMED) && small && (even || CellHashes.mayName(column))
                ? effect(rows, column, units)
                : 0;
    }

    private static boolean repeats(Partition units, int leastUnits) {
        return units.count() >= leastUnits && units.repeatedRows() >= LEAST_REPEATED * units.rows();
    }

    /**
     * The variance of what each value's rows share, over that within them; 0 if it is within chance. It is measured
     * between neighbouring values, so that a smooth effect of a number, which holds for new values too, counts for nothing.
     */
    private static double effect(Observations rows, Column column, Partition units) {
        List<Column> others = new ArrayList<>(rows.featureColumns());
        others.removeIf(other -> other instanceof TextColumn);
        double[] residuals = Signal.ranks(Signal.residuals(rows, others));
        double[] means = Signal.subtractMeans(residuals, units);
        double within = Arrays.stream(residuals).map(gap -> gap * gap).sum() / (units.rows() - units.count());
        long[] keys = CellHashes.of(column);
        IntToDoubleFunction value = column instanceof NumberColumn numbers ? numbers::get : row -> (double) keys[row];
        int[] order = Indices.sortedBy(units.count(), unit -> value.applyAsDouble(units.first(unit)));
        double squares = 0;
        double weights = 0;
        for (int i = 1; i < means.length; i++) {
            double weight = 1 / (1.0 / units.size(order[i]) + 1.0 / units.size(order[i - 1]));
            squares += weight * Math.pow(means[order[i]] - means[order[i - 1]], 2);
            weights += weight;
        }
        double excess = squares / Math.max(within, Double.MIN_NORMAL) - (means.length - 1);
        // The squares of overlapping differences have a variance of 3 each.
        return excess > STANDARD_ERRORS * Math.sqrt(3.0 * means.length) ? excess / (2 * weights) : 0;
    }
}
