package dev.mercer.internal.dependence;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Partition;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.table.Column;
import dev.mercer.table.ColumnType;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;

/**
 * A table that is a series in time: put in order of a date, each row's target resembles those before it. A date alone
 * is not enough, since independent rows have dates too.
 *
 * @param column the column of times
 * @param unit in a panel, the columns that say which series a row belongs to
 */
public record Series(String column, List<String> unit) {
    private static final int LEAST_TIMES = 8;

    /** The share of its steps that must go one way, for a file to be in order of time. */
    private static final double MOSTLY_SORTED = 0.8;

    /** The share of rows that must have a time of their own, within their unit, for it to be a clock. */
    private static final double MOSTLY_DISTINCT = 0.95;

    /** Steps within this share of the usual one are even, as those of months are. */
    private static final double EVEN_STEP = 0.15;

    /** A day or a month with more values than this runs on, and is no place in the calendar. */
    private static final int LONGEST_MONTH = 31;

    private static final int LEAST_PANEL_LENGTH = 4;

    public static Optional<Series> find(Observations rows) {
        List<Column> columns = rows.otherColumns();
        // Most candidates for a panel's units are ruled out by their count alone, which is the same for every clock.
        Map<List<Column>, Integer> unitCounts = new HashMap<>();
        for (Column column : columns) {
            if (column instanceof Column.Continuous times
                    && (column.type() == ColumnType.DATE || ColumnNames.suggestsTime(column.name()))
                    && !ColumnNames.suggestsBirth(column.name())) {
                Optional<Series> found = along(times, columns, unitCounts, new Autocorrelation(rows, column));
                if (found.isPresent()) {
                    return found;
                }
            }
        }
        return Optional.empty();
    }

    private static Optional<Series> along(
            Column.Continuous column,
            List<Column> columns,
            Map<List<Column>, Integer> unitCounts,
            Autocorrelation autocorrelation) {
        String name = column.field().name();
        double[] times = times(column);
        int distinct = CellHashes.partition((Column) column).count();
        if (distinct < LEAST_TIMES) {
            return Optional.empty();
        }
        // A number that is merely named like a time, such as a car's year, must also behave like a clock.
        boolean dated = column.field().type() == ColumnType.DATE
                || ColumnNames.suggestsDate(name)
                || (ColumnNames.countsTime(name) && distinct > LONGEST_MONTH);
        Partition whole = Partition.of(new long[times.length]);
        int[] order = ascending(times);
        if ((isSorted(times, dated) && autocorrelation.holds(Indices.range(0, times.length), whole))
                || ((dated || isClock(order, whole, times, false)) && autocorrelation.holds(order, whole))) {
            return Optional.of(new Series(name, List.of()));
        }
        IntPredicate fitsPanel = count -> (long) count * LEAST_PANEL_LENGTH <= times.length
                && (double) count * distinct >= MOSTLY_DISTINCT * times.length;
        for (List<Column> unit : panelUnits(columns, name)) {
            if (unitCounts.containsKey(unit) && !fitsPanel.test(unitCounts.get(unit))) {
                continue;
            }
            Partition units = Partition.of(CellHashes.of(unit, times.length));
            unitCounts.put(unit, units.count());
            if (fitsPanel.test(units.count())) {
                int[] byUnit = Arrays.stream(units.members(order))
                        .flatMapToInt(Arrays::stream)
                        .toArray();
                if (isClock(byUnit, units, times, dated) && autocorrelation.holds(byUnit, units)) {
                    return Optional.of(
                            new Series(name, unit.stream().map(Column::name).toList()));
                }
            }
        }
        return Optional.empty();
    }

    /** Each column that could name a series, and then all the text and identifiers together, as store and item do. */
    private static List<List<Column>> panelUnits(List<Column> columns, String time) {
        List<List<Column>> units = new ArrayList<>();
        List<Column> names = new ArrayList<>();
        for (Column column : columns) {
            if (!column.name().equals(time) && (column instanceof TextColumn || CellHashes.areWhole(column))) {
                units.add(List.of(column));
                if (!ColumnNames.suggestsTime(column.name())
                        && (column instanceof TextColumn || ColumnNames.namesUnit(column.name()))) {
                    names.add(column);
                }
            }
        }
        for (int count = 2; count <= Math.min(names.size(), 3); count++) {
            units.add(names.subList(0, count));
        }
        return units;
    }

    /** Whether the file runs through time once or, if {@code again} is allowed, once for each unit. */
    private static boolean isSorted(double[] times, boolean again) {
        int stride = again ? 1 : Math.max(times.length / (2 * LEAST_TIMES), 1);
        int rises = 0;
        int falls = 0;
        for (int row = stride; row < times.length; row += stride) {
            rises += times[row] > times[row - stride] ? 1 : 0;
            falls += times[row] < times[row - stride] ? 1 : 0;
        }
        int steps = rises + falls;
        return steps + 1 >= LEAST_TIMES && Math.max(rises, falls) >= (again ? MOSTLY_SORTED * steps : steps);
    }

    /** Whether each unit has a time once and, unless they may be {@code uneven}, mostly at even steps. */
    private static boolean isClock(int[] order, Partition units, double[] times, boolean uneven) {
        double[] steps = new double[order.length];
        int count = 0;
        for (int i = 1; i < order.length; i++) {
            if (units.part(order[i]) == units.part(order[i - 1])) {
                steps[count++] = times[order[i]] - times[order[i - 1]];
            }
        }
        Arrays.sort(steps, 0, count);
        boolean even = steps[3 * count / 5] - steps[count / 10] <= EVEN_STEP * steps[count / 2];
        return steps[(int) ((1 - MOSTLY_DISTINCT) * count)] > 0 && (uneven || even);
    }

    /** The rows by time. Those of one time are shuffled, so that the file's order has no say. */
    private static int[] ascending(double[] times) {
        int[] places = Splitter.places(times, Purpose.unseeded());
        int[] order = new int[times.length];
        for (int row = 0; row < order.length; row++) {
            order[places[row]] = row;
        }
        return order;
    }

    /** Each row's time. One that has none takes that of the row before, or at the start of the first that has one. */
    private static double[] times(Column.Continuous column) {
        double[] times = column.values();
        int first = 0;
        while (first < times.length && Double.isNaN(times[first])) {
            first++;
        }
        for (int row = 0; row < times.length; row++) {
            if (Double.isNaN(times[row])) {
                times[row] = first == times.length ? 0 : times[row < first ? first : row - 1];
            }
        }
        return times;
    }

    /** Each row's time, in a table that has the column or has it as a spare. */
    public double[] times(Table rows) {
        return times((Column.Continuous) rows.findOrSpare(column).orElseThrow());
    }

    /** The start of a note. */
    public String sentence() {
        return "The rows are a series in time: in order of " + Names.quoted(column)
                + (unit.isEmpty() ? "" : " within each " + Names.listed(unit)) + ", each resembles those before.";
    }
}
