package dev.mercer.internal.dependence;

import dev.mercer.internal.sampling.Partition;
import dev.mercer.table.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tests whether targets, in some order, resemble those before them. */
final class Autocorrelation {
    private static final double LEAST_CORRELATION = 0.1;

    /** What the other columns leave is small, so a slow drift in independent rows is a larger share of it. */
    private static final double LEAST_RESIDUAL_CORRELATION = 0.3;

    /** Many orders and lags are tried, and none should pass by chance. */
    private static final double STANDARD_ERRORS = 4.5;

    /** A weekly pattern can hide the likeness of one day to the next. */
    private static final int LONGEST_LAG = 7;

    private final Observations rows;
    private final Column times;
    private double @Nullable [] target;
    private double @Nullable [] residuals;

    Autocorrelation(Observations rows, Column times) {
        this.rows = rows;
        this.times = times;
    }

    /** Whether the target, or what the other columns leave of it, persists. Each unit's rows stand together. */
    boolean holds(int[] order, Partition units) {
        target = target == null ? Signal.ranks(Signal.of(rows)) : target;
        if (persists(target.clone(), order, units, LEAST_CORRELATION)) {
            return true;
        } else if (rows.classes()) {
            return false;
        } else if (residuals == null) {
            List<Column> columns = new ArrayList<>(rows.featureColumns());
            columns.add(times);
            residuals = Signal.ranks(Signal.residuals(rows, columns));
        }
        return persists(residuals.clone(), order, units, LEAST_RESIDUAL_CORRELATION);
    }

    private boolean persists(double[] centred, int[] order, Partition units, double least) {
        Signal.subtractMeans(centred, units);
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
}
