package dev.mercer.internal.dependence;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Partition;
import dev.mercer.table.Column;
import dev.mercer.table.TextColumn;
import java.util.Arrays;
import java.util.List;

/** The target as one number for each row, and what a rough fit leaves of it. Ranks keep wild values from mattering. */
final class Signal {
    private static final int LEAST_CATEGORY_ROWS = 10;
    private static final int PASSES = 2;

    private Signal() {}

    /** The numbers; or the classes as 0 and 1 by turns, from the commonest down. */
    static double[] of(Observations rows) {
        if (!rows.classes()) {
            return rows.table().numbers(rows.target()).values();
        }
        Partition classes = CellHashes.partition(rows.targetColumn());
        int[] bySize = Indices.sortedBy(classes.count(), classes::size);
        int[] sides = new int[classes.count()];
        for (int place = 0; place < sides.length; place++) {
            sides[bySize[place]] = place % 2;
        }
        double[] values = new double[rows.rows()];
        Arrays.setAll(values, row -> sides[classes.part(row)]);
        return values;
    }

    /** The signal less a straight line in each number, and less the mean of each category that has enough rows. */
    static double[] residuals(Observations rows, List<Column> columns) {
        double[] residuals = of(rows);
        for (int pass = 0; pass < PASSES; pass++) {
            for (Column column : columns) {
                if (column instanceof Column.Continuous numbers) {
                    subtractLine(residuals, Embedding.standardised(numbers.values()));
                } else if (column instanceof TextColumn) {
                    Partition categories = CellHashes.partition(column);
                    if (categories.count() * LEAST_CATEGORY_ROWS <= rows.rows()) {
                        subtractMeans(residuals, categories);
                    }
                }
            }
        }
        return residuals;
    }

    private static void subtractLine(double[] values, double[] line) {
        double slope = 0;
        for (int row = 0; row < values.length; row++) {
            slope += line[row] * values[row] / values.length;
        }
        for (int row = 0; row < values.length; row++) {
            values[row] -= slope * line[row];
        }
    }

    static double[] ranks(double[] values) {
        return Arrays.stream(Indices.ranks(values)).asDoubleStream().toArray();
    }

    /** In place. It returns each part's mean. */
    static double[] subtractMeans(double[] values, Partition parts) {
        double[] means = parts.means(values);
        for (int row = 0; row < values.length; row++) {
            values[row] -= means[parts.part(row)];
        }
        return means;
    }
}
