package dev.mercer.internal.dependence;

import dev.mercer.table.Column;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.TextColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Finds columns of numbers that only count or name the rows. In a sorted file they give the target away. */
public final class Counters {
    /** Fewer rows than this, numbered in order, are as likely the settings of an experiment. */
    private static final int LEAST_ROWS = 24;

    /** Numbers that never repeat were dealt out, if chance would have made this many equal pairs of them. */
    private static final double EXPECTED_TIES = 9;

    private Counters() {}

    /** The features that are counters in the {@code chosen} rows; none if nothing else would be left to learn from. */
    public static List<String> among(Observations rows, int[] chosen) {
        List<String> counters = new ArrayList<>();
        boolean anyOther = false;
        int[] first = Arrays.copyOf(chosen, Math.min(chosen.length, LEAST_ROWS));
        for (Column feature : rows.featureColumns()) {
            // A few rows show most columns to be no counter, and those need not be copied.
            if (anyOther && !CellHashes.areWhole(feature.select(first))) {
                continue;
            }
            Column column = chosen.length == rows.rows() ? feature : feature.select(chosen);
            if (CellHashes.areWhole(column)
                    && !ColumnNames.suggestsTime(column.name())
                    && counts((NumberColumn) column)) {
                counters.add(column.name());
            } else if (!anyOther) {
                anyOther = CellHashes.vary(column) && !(column instanceof TextColumn && CellHashes.areDistinct(column));
            }
        }
        return anyOther ? counters : List.of();
    }

    private static boolean counts(NumberColumn column) {
        if (!CellHashes.areDistinct(column)) {
            return false;
        } else if (ColumnNames.namesRow(column.name())) {
            return true;
        }
        double[] sorted = column.values();
        Arrays.sort(sorted);
        double step = Double.POSITIVE_INFINITY;
        for (int i = 1; i < sorted.length; i++) {
            step = Math.min(step, sorted[i] - sorted[i - 1]);
        }
        boolean onGrid = step > 0 && sorted.length >= LEAST_ROWS;
        for (int i = 1; onGrid && i < sorted.length; i++) {
            onGrid = (sorted[i] - sorted[0]) % step == 0;
        }
        double places = (sorted[sorted.length - 1] - sorted[0]) / step + 1;
        return onGrid && sorted.length * (sorted.length - 1.0) / 2 / places >= EXPECTED_TIES;
    }
}
