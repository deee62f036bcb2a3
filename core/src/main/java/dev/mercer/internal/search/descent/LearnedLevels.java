package dev.mercer.internal.search.descent;

import dev.mercer.internal.kernel.Feature;
import dev.mercer.tuning.TrainingSet;
import java.util.Arrays;

/**
 * Places a text column's categories on a line, so that those which act alike share their rows. They start at their
 * shrunken mean targets. A rare category stays in the middle: its own few targets would otherwise leak into its place.
 */
final class LearnedLevels implements LearnedFeature {
    private static final double LEAST_ROWS = 20;

    private final Parameters parameters;
    private final int column;
    private final double[] start;
    private final int[] counts;
    private final int first;

    LearnedLevels(int column, TrainingSet rows, Parameters parameters) {
        this.parameters = parameters;
        this.column = column;
        int levels = rows.points().categories(column);
        int outputs = rows.targets().columns();
        double[] means = rows.means();
        double[][] sums = new double[outputs][levels];
        counts = new int[levels];
        for (int i = 0; i < rows.rows(); i++) {
            int level = (int) rows.points().get(i, column);
            for (int o = 0; o < outputs && level >= 0; o++) {
                sums[o][level] += rows.targets().get(i, o) - means[o];
                counts[level] += o == 0 ? 1 : 0;
            }
        }
        start = new double[levels];
        double widest = 0;
        for (double[] effects : sums) {
            double variance = 0;
            for (int level = 0; level < levels; level++) {
                effects[level] = counts[level] < LEAST_ROWS ? 0 : effects[level] / (counts[level] + LEAST_ROWS);
                variance += counts[level] * effects[level] * effects[level] / rows.rows();
            }
            // Two classes tie, and rounding must not choose between them.
            if (variance > widest * (1 + 1e-6)) {
                widest = variance;
                for (int level = 0; level < levels; level++) {
                    start[level] = effects[level] / Math.sqrt(variance);
                }
            }
        }
        first = parameters.add(levels, /* deviation= */ 0.5, /* pace= */ 0.3);
    }

    @Override
    public Feature feature() {
        double[] places = new double[start.length];
        Arrays.setAll(places, level -> start[level] + parameters.get(first + level));
        return new Feature.Lookup(column, places, 0);
    }

    @Override
    public void addSlopes(double[] cells, double[] slopes) {
        for (int row = 0; row < cells.length; row++) {
            int level = (int) cells[row];
            if (level >= 0 && counts[level] >= LEAST_ROWS) {
                parameters.addSlope(first + level, slopes[row]);
            }
        }
    }
}
