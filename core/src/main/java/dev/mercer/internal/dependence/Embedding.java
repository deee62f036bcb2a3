package dev.mercer.internal.dependence;

import dev.mercer.internal.sampling.SplitMix;
import dev.mercer.numeric.SparsePoints;
import dev.mercer.table.Column;
import dev.mercer.table.TextColumn;
import java.util.Arrays;
import java.util.List;

/**
 * Rows as points of a few coordinates, each of variance 1, where rows that are nearly equal lie near each other.
 *
 * @param texts a key for each row's text. Rows that differ in any of it are far apart
 */
@SuppressWarnings("ArrayRecordComponent")
record Embedding(int rows, int columns, float[] cells, long[] texts) {
    /** Further columns are added to these with random signs, which roughly keeps distances. */
    private static final int MOST_COLUMNS = 12;

    /** A column that varies by less than this share of its mean is constant, but for the rounding of that mean. */
    private static final double ROUNDING = 1e-11;

    /** The listed rows of these columns. */
    static Embedding of(List<Column> columns, int[] rows) {
        long[] keys = CellHashes.of(
                columns.stream().filter(TextColumn.class::isInstance).toList(),
                columns.get(0).rows());
        List<Column> numbers =
                columns.stream().filter(Column.Continuous.class::isInstance).toList();
        boolean folded = columns.get(0) instanceof Column.Sparse || numbers.size() >= MOST_COLUMNS;
        int width = folded ? MOST_COLUMNS : numbers.size() + 1;
        long[] texts = Arrays.stream(rows).mapToLong(row -> keys[row]).toArray();
        Embedding points = new Embedding(rows.length, width, new float[Math.multiplyExact(rows.length, width)], texts);
        double[] values = new double[rows.length];
        for (int j = 0; j < numbers.size(); j++) {
            for (int i = 0; i < rows.length; i++) {
                values[i] = ((Column.Continuous) numbers.get(j)).get(rows[i]);
            }
            points.add(j, standardised(values));
        }
        if (columns.get(0) instanceof Column.Sparse block) {
            points.addBlock(block.points(), rows);
        }
        // The text has a coordinate too, so that halving the rows parts its values.
        Arrays.setAll(values, i -> (double) texts[i]);
        points.add(numbers.size(), standardised(values));
        for (int axis = 0; axis < width && folded; axis++) {
            for (int i = 0; i < rows.length; i++) {
                values[i] = points.get(i, axis);
                points.cells[i * width + axis] = 0;
            }
            points.add(axis, standardised(values));
        }
        return points;
    }

    /** In place, with 0 for a missing value. */
    static double[] standardised(double[] values) {
        double mean = 0;
        int count = 0;
        for (double value : values) {
            mean += Double.isNaN(value) ? 0 : value / values.length;
            count += Double.isNaN(value) ? 0 : 1;
        }
        mean *= (double) values.length / count;
        double squares = 0;
        for (int i = 0; i < values.length; i++) {
            values[i] = Double.isNaN(values[i]) ? 0 : values[i] - mean;
            squares += values[i] * values[i];
        }
        double factor = squares > Math.pow(ROUNDING * mean, 2) * values.length + Double.MIN_NORMAL
                ? Math.sqrt(values.length / squares)
                : 0;
        for (int i = 0; i < values.length; i++) {
            values[i] *= factor;
        }
        return values;
    }

    private void add(int column, double[] values) {
        int sign = sign(column);
        for (int row = 0; row < rows; row++) {
            cells[row * columns + column % columns] += (float) (sign * values[row]);
        }
    }

    private void addBlock(SparsePoints block, int[] chosen) {
        for (int row = 0; row < rows; row++) {
            for (int entry = block.start(chosen[row]); entry < block.start(chosen[row] + 1); entry++) {
                int column = block.column(entry) + 2;
                cells[row * columns + column % columns] += (float) (sign(column) * block.value(entry));
            }
        }
    }

    private static int sign(int column) {
        return SplitMix.mix(column) < 0 ? -1 : 1;
    }

    double get(int row, int axis) {
        return cells[row * columns + axis];
    }

    float squaredDistance(int one, int other) {
        float sum = texts[one] == texts[other] ? 0 : 1;
        for (int axis = 0; axis < columns; axis++) {
            float difference = cells[one * columns + axis] - cells[other * columns + axis];
            sum += difference * difference;
        }
        return sum;
    }

    double mean(int[] chosen, int axis) {
        double sum = 0;
        for (int row : chosen) {
            sum += get(row, axis);
        }
        return sum / chosen.length;
    }

    /** The coordinate in which these rows lie farthest from their mean. */
    int widest(int[] chosen) {
        int widest = 0;
        double most = 0;
        for (int axis = 0; axis < columns; axis++) {
            double mean = mean(chosen, axis);
            double spread = 0;
            for (int row : chosen) {
                spread += Math.abs(get(row, axis) - mean);
            }
            widest = spread > most ? axis : widest;
            most = Math.max(most, spread);
        }
        return widest;
    }
}
