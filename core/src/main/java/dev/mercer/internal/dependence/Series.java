package dev.mercer.internal.dependence;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Partition;
import dev.mercer.table.Column;
import dev.mercer.table.ColumnType;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.util.ArrayList;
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

    /** A day or a month with more values than this runs on, and is no place in the calendar. */
    private static final int LONGEST_MONTH = 31;

    private static final int LEAST_PANEL_LENGTH = 4;

    public static Optional<Series> find(Observations rows) {
        List<Column> clocks = rows.otherColumns();
        clocks.removeIf(column -> !mayBeClock(column));
        List<Column> labels = clocks.isEmpty() ? new ArrayList<>() : rows.otherColumns();
        labels.removeIf(column -> !CellHashes.mayName(column));
        // Most candidates for a panel's units are ruled out by their count alone, which is the same for every clock.
        Map<List<Column>, Integer> unitCounts = new HashMap<>();
        for (Column column : clocks) {
            Optional<Series> found =
                    along((Column.Continuous) column, labels, unitCounts, new Autocorrelation(rows, column));
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    /** Whether each row's target resembles those before it in its unit, in the order of a column that is known to be time. */
    public static boolean persists(Observations rows, String time, Partition units) {
        Column.Continuous column = rows.table().continuous(time);
        return new Autocorrelation(rows, (Column) column).holds(new Clock(times(column)).order(units), units);
    }

    private static boolean mayBeClock(Column column) {
        return column instanceof Column.Continuous
                && (column.type() == ColumnType.DATE || ColumnNames.suggestsTime(column.name()))
                && !ColumnNames.suggestsBirth(column.name());
    }

    private static Optional<Series> along(
            Column.Continuous column,
            List<Column> labels,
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
        Clock clock = new Clock(times);
        if ((isSorted(times, dated) && autocorrelation.holds(Indices.range(0, times.length), whole))
                || ((dated || clock.ticksFor(whole, false)) && autocorrelation.holds(clock.order(whole), whole))) {
            return Optional.of(new Series(name, List.of()));
        }
        IntPredicate fitsPanel = count -> (long) count * LEAST_PANEL_LENGTH <= times.length
                && (double) count * distinct >= Clock.MOSTLY_DISTINCT * times.length;
        for (List<Column> unit : panelUnits(labels, name)) {
            if (unitCounts.containsKey(unit) && !fitsPanel.test(unitCounts.get(unit))) {
                continue;
            }
            Partition units = Partition.of(CellHashes.of(unit, times.length));
            unitCounts.put(unit, units.count());
            if (fitsPanel.test(units.count())
                    && clock.ticksFor(units, dated)
                    && autocorrelation.holds(clock.order(units), units)) {
                return Optional.of(
                        new Series(name, unit.stream().map(Column::name).toList()));
            }
        }
        return Optional.empty();
    }

    /** Each column that could name a series, and then all the text and identifiers together, as store and item do. */
    private static List<List<Column>> panelUnits(List<Column> labels, String time) {
        List<List<Column>> units = new ArrayList<>();
        List<Column> names = new ArrayList<>();
        for (Column column : labels) {
            if (!column.name().equals(time)) {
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
