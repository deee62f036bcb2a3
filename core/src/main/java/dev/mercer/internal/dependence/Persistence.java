package dev.mercer.internal.dependence;

import dev.mercer.numeric.Indices;
import dev.mercer.table.Column;
import dev.mercer.table.ColumnType;
import dev.mercer.table.ContinuousColumn;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Tests whether targets, in some order, resemble those before them. */
final class Persistence {
    private static final double LEAST_CORRELATION = 0.1;

    /** What the other columns leave is small, so a slow drift in independent rows is a larger share of it. */
    private static final double LEAST_RESIDUAL_CORRELATION = 0.3;

    /** Many orders and lags are tried, and none should pass by chance. */
    private static final double STANDARD_ERRORS = 4.5;

    /** A weekly pattern can hide the likeness of one day to the next. */
    private static final int LONGEST_LAG = 7;

    private static final int LEAST_CATEGORY_ROWS = 10;

    private final Observations rows;

    Persistence(Observations rows) {
        this.rows = rows;
    }

    /** Whether the target, or what the other columns leave of it, persists. Each unit's rows stand together. */
    boolean holds(int[] order, Partition units, double[] times) {
        double[] target = rows.classes()
                ? twoSides()
                : rows.table().numbers(rows.target()).values();
        return persists(target, order, units, LEAST_CORRELATION)
                || (!rows.classes() && persists(residuals(target, times), order, units, LEAST_RESIDUAL_CORRELATION));
    }

    /** The classes as 0 and 1 by turns, from the commonest down. */
    private double[] twoSides() {
        Partition classes = Partition.of(Cells.of(rows.targetColumn()));
        List<Integer> bySize = IntStream.range(0, classes.count())
                .boxed()
                .sorted(Comparator.comparingInt(classes::size))
                .toList();
        int[] sides = new int[classes.count()];
        for (int place = 0; place < sides.length; place++) {
            sides[bySize.get(place)] = place % 2;
        }
        double[] values = new double[rows.rows()];
        Arrays.setAll(values, row -> sides[classes.part(row)]);
        return values;
    }

    private boolean persists(double[] values, int[] order, Partition units, double least) {
        double[] centred = Arrays.stream(Indices.ranks(values)).asDoubleStream().toArray();
        subtractMeans(centred, units);
        double[] squares = new double[units.count()];
        for (int row = 0; row < centred.length; row++) {
            squares[units.part(row)] += centred[row] * centred[row];
        }
        double total = Arrays.stream(squares).sum();
        for (int lag = 1; lag <= (rows.classes() ? 1 : LONGEST_LAG); lag++) {
            double products = 0;
            double variance = 0;
            for (int i = lag; i < order.length; i++) {
                int unit = units.part(order[i]);
                if (unit == units.part(order[i - lag])) {
                    double size = units.size(unit);
                    // Deviations from a unit's own mean are opposed by this much even when they are independent.
                    products += centred[order[i]] * centred[order[i - lag]] + squares[unit] / (size * (size - 1));
                    variance += Math.pow(squares[unit] / size, 2);
                }
            }
            if (products > Math.max(least * total, STANDARD_ERRORS * Math.sqrt(variance)) && total > 0) {
                return true;
            }
        }
        return false;
    }

    /** The target less a straight line in time and in each number, and less the mean of each category. */
    private double[] residuals(double[] target, double[] times) {
        double[] residuals = target.clone();
        for (int pass = 0; pass < 2; pass++) {
            subtractLine(residuals, times);
            for (Column column : rows.featureColumns()) {
                if (column instanceof ContinuousColumn numbers) {
                    subtractLine(residuals, numbers.values());
                } else if (column.type() == ColumnType.TEXT) {
                    Partition categories = Partition.of(Cells.of(column));
                    if (categories.count() * LEAST_CATEGORY_ROWS <= rows.rows()) {
                        subtractMeans(residuals, categories);
                    }
                }
            }
        }
        return residuals;
    }

    private static void subtractLine(double[] values, double[] along) {
        double[] line = Embedding.standardised(along.clone());
        double slope = 0;
        for (int row = 0; row < values.length; row++) {
            slope += line[row] * values[row] / values.length;
        }
        for (int row = 0; row < values.length; row++) {
            values[row] -= slope * line[row];
        }
    }

    private static void subtractMeans(double[] values, Partition parts) {
        double[] sums = new double[parts.count()];
        for (int row = 0; row < values.length; row++) {
            sums[parts.part(row)] += values[row];
        }
        for (int row = 0; row < values.length; row++) {
            values[row] -= sums[parts.part(row)] / parts.size(parts.part(row));
        }
    }
}
