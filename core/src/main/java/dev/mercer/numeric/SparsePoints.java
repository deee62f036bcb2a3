package dev.mercer.numeric;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/** Numeric points that store only their non-zero cells, row by row (compressed sparse rows). */
public final class SparsePoints implements Points {
    private final int columns;
    private final int[] starts;
    private final int[] indices;
    private final double[] values;

    /** Views the arrays: row i holds entries {@code starts[i]} up to {@code starts[i + 1]}, by ascending column. */
    public SparsePoints(int columns, int[] starts, int[] indices, double[] values) {
        boolean valid = starts.length > 0 && starts[0] == 0 && indices.length == values.length;
        valid = valid && starts[starts.length - 1] == values.length;
        for (int i = 1; valid && i < starts.length; i++) {
            valid = starts[i - 1] <= starts[i] && starts[i] <= values.length;
            for (int e = starts[i - 1], previous = -1; valid && e < starts[i]; previous = indices[e++]) {
                valid = indices[e] > previous && indices[e] < columns;
            }
        }
        if (!valid) {
            throw new InputException("sparse rows must list ascending columns from 0 to " + (columns - 1));
        }
        this.columns = columns;
        this.starts = starts;
        this.indices = indices;
        this.values = values;
    }

    /** The non-zero cells of numeric points. */
    public static SparsePoints of(Points points) {
        if (points instanceof SparsePoints sparse) {
            return sparse;
        }
        double[] cells = ((DensePoints) points).values().data();
        int[] starts = new int[points.rows() + 1];
        int[] indices = new int[cells.length];
        double[] values = new double[cells.length];
        int count = 0;
        for (int i = 0; i < points.rows(); i++) {
            for (int j = 0; j < points.columns(); j++) {
                if (cells[i * points.columns() + j] != 0) {
                    indices[count] = j;
                    values[count++] = cells[i * points.columns() + j];
                }
            }
            starts[i + 1] = count;
        }
        return new SparsePoints(points.columns(), starts, Arrays.copyOf(indices, count), Arrays.copyOf(values, count));
    }

    /** These points with each column divided by its own number. */
    public SparsePoints dividedBy(IntToDoubleFunction divisor) {
        double[] divided = new double[values.length];
        Arrays.setAll(divided, e -> values[e] / divisor.applyAsDouble(indices[e]));
        return new SparsePoints(columns, starts, indices, divided);
    }

    /** The same cells with rows and columns exchanged. */
    public SparsePoints transposed() {
        int[] newStarts = new int[columns + 1];
        for (int column : indices) {
            newStarts[column + 1]++;
        }
        for (int j = 0; j < columns; j++) {
            newStarts[j + 1] += newStarts[j];
        }
        int[] next = newStarts.clone();
        int[] newIndices = new int[indices.length];
        double[] newValues = new double[values.length];
        for (int i = 0; i < rows(); i++) {
            for (int e = starts[i]; e < starts[i + 1]; e++) {
                int place = next[indices[e]]++;
                newIndices[place] = i;
                newValues[place] = values[e];
            }
        }
        return new SparsePoints(rows(), newStarts, newIndices, newValues);
    }

    /** The first entry of a row that lies in {@code column} or later; one past the row's last if there is none. */
    public int firstEntryFrom(int row, int column) {
        int found = Arrays.binarySearch(indices, starts[row], starts[row + 1], column);
        return found >= 0 ? found : -found - 1;
    }

    @Override
    public double get(int row, int column) {
        int entry = firstEntryFrom(row, column);
        return entry < starts[row + 1] && indices[entry] == column ? values[entry] : 0;
    }

    /** The first entry of a row; {@code start(row + 1)} is one past its last. */
    public int start(int row) {
        return starts[row];
    }

    /** The column of an entry. */
    public int column(int entry) {
        return indices[entry];
    }

    /** The value of an entry. */
    public double value(int entry) {
        return values[entry];
    }

    @Override
    public int rows() {
        return starts.length - 1;
    }

    @Override
    public int columns() {
        return columns;
    }

    @Override
    public int categories(int column) {
        return 0;
    }

    @Override
    public double[] row(int row) {
        double[] dense = new double[columns];
        for (int e = starts[row]; e < starts[row + 1]; e++) {
            dense[indices[e]] = values[e];
        }
        return dense;
    }

    @Override
    public SparsePoints select(int[] rows) {
        int[] newStarts = new int[rows.length + 1];
        for (int i = 0; i < rows.length; i++) {
            newStarts[i + 1] = newStarts[i] + starts[rows[i] + 1] - starts[rows[i]];
        }
        int[] newIndices = new int[newStarts[rows.length]];
        double[] newValues = new double[newIndices.length];
        for (int i = 0; i < rows.length; i++) {
            int length = newStarts[i + 1] - newStarts[i];
            System.arraycopy(indices, starts[rows[i]], newIndices, newStarts[i], length);
            System.arraycopy(values, starts[rows[i]], newValues, newStarts[i], length);
        }
        return new SparsePoints(columns, newStarts, newIndices, newValues);
    }

    @Override
    public Matrix oneHot() {
        Matrix dense = new Matrix(rows(), columns);
        for (int i = 0; i < rows(); i++) {
            System.arraycopy(row(i), 0, dense.data(), i * columns, columns);
        }
        return dense;
    }
}
