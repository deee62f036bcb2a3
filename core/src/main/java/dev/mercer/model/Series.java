package dev.mercer.model;

import dev.mercer.table.Column;
import dev.mercer.table.ColumnType;
import dev.mercer.table.ContinuousColumn;
import dev.mercer.table.Names;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A table that is plainly a series: it is sorted by a date, or by a number that is named like a time, and each row's
 * target resembles the one before. Sorting alone is not enough, since people sort independent rows too.
 *
 * @param column the column that it is sorted by
 */
record Series(String column, boolean latestFirst) {
    private static final Set<String> TIME_WORDS = Set.of(
            "t",
            "ts",
            "time",
            "times",
            "timestamp",
            "date",
            "datetime",
            "epoch",
            "period",
            "step",
            "timestep",
            "year",
            "yr",
            "quarter",
            "month",
            "week",
            "day",
            "hour",
            "minute",
            "second",
            "datum",
            "zeit",
            "jahr",
            "fecha");

    private static final int LEAST_TIMES = 8;
    private static final double LEAST_CORRELATION = 0.1;
    private static final double STANDARD_ERRORS = 4;

    static Optional<Series> find(Table rows, String target, Task task) {
        List<Column> candidates = new ArrayList<>(rows.columns());
        candidates.addAll(rows.spares());
        for (Column column : candidates) {
            if (column instanceof ContinuousColumn times && !column.name().equals(target) && tellsTime(column)) {
                int direction = direction(times);
                if (direction != 0 && persists(rows, target, task)) {
                    return Optional.of(new Series(column.name(), direction < 0));
                }
            }
        }
        return Optional.empty();
    }

    /** Each row's place in time. */
    double[] times(int rows) {
        double[] times = new double[rows];
        for (int row = 0; row < rows; row++) {
            times[row] = latestFirst ? -row : row;
        }
        return times;
    }

    /** The start of a note. */
    String sentence() {
        return "The rows are a series in time: they are in order of " + Names.quoted(column)
                + ", and each resembles the one before.";
    }

    private static boolean tellsTime(Column column) {
        String name = column.name();
        boolean found = column.type() == ColumnType.DATE;
        for (int start = 0, end = 0; !found && end <= name.length(); end++) {
            boolean isLetter = end < name.length() && Character.isLetter(name.charAt(end));
            boolean isHump = isLetter
                    && end > start
                    && Character.isUpperCase(name.charAt(end))
                    && Character.isLowerCase(name.charAt(end - 1));
            if (!isLetter || isHump) {
                found = TIME_WORDS.contains(Names.key(name.substring(start, end)));
                start = isHump ? end : end + 1;
            }
        }
        return found;
    }

    /** 1 if the values never fall, −1 if they never rise, and 0 if they do both or take too few steps. */
    private static int direction(ContinuousColumn times) {
        int rises = 0;
        int falls = 0;
        double previous = Double.NaN;
        for (int row = 0; row < times.rows() && (rises == 0 || falls == 0); row++) {
            rises += times.get(row) > previous ? 1 : 0;
            falls += times.get(row) < previous ? 1 : 0;
            previous = times.missing(row) ? previous : times.get(row);
        }
        return Math.min(rises, falls) > 0 || rises + falls + 1 < LEAST_TIMES ? 0 : Integer.signum(rises - falls);
    }

    private static boolean persists(Table rows, String target, Task task) {
        double correlation = task == Task.REGRESSION
                ? neighbourCorrelation(rows.numbers(target).values())
                : neighbourAgreement(rows.text(target));
        return correlation > Math.max(LEAST_CORRELATION, STANDARD_ERRORS / Math.sqrt(rows.rows()));
    }

    private static double neighbourCorrelation(double[] values) {
        double mean = 0;
        for (double value : values) {
            mean += value / values.length;
        }
        double squares = 0;
        double products = 0;
        for (int row = 0; row < values.length; row++) {
            squares += (values[row] - mean) * (values[row] - mean);
            products += row == 0 || values[row] == mean ? 0 : (values[row] - mean) * (values[row - 1] - mean);
        }
        return products / squares;
    }

    /** Cohen's kappa between each label and the one before. */
    private static double neighbourAgreement(TextColumn labels) {
        double[] shares = new double[labels.labels().size()];
        double agreed = 0;
        for (int row = 0; row < labels.rows(); row++) {
            shares[labels.code(row)] += 1.0 / labels.rows();
            agreed += row > 0 && labels.code(row) == labels.code(row - 1) ? 1.0 / (labels.rows() - 1) : 0;
        }
        double byChance = 0;
        for (double share : shares) {
            byChance += share * share;
        }
        return (agreed - byChance) / (1 - byChance);
    }
}
