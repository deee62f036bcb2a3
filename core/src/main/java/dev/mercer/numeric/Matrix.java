package dev.mercer.numeric;

import java.util.Arrays;

/** A dense matrix of doubles on the heap, stored row by row. */
public final class Matrix {
    private final int rows;
    private final int columns;
    private final double[] data;

    /** A matrix of zeros. */
    public Matrix(int rows, int columns) {
        this(rows, columns, new double[cells(rows, columns)]);
    }

    /** A view of {@code data}, which is not copied. */
    public Matrix(int rows, int columns, double[] data) {
        if (data.length != cells(rows, columns)) {
            throw new InputException(rows + " by " + columns + " does not match " + data.length + " values");
        }
        this.rows = rows;
        this.columns = columns;
        this.data = data;
    }

    /** A copy of the given rows, which must be equally long. */
    public static Matrix ofRows(double[]... values) {
        int columns = values.length == 0 ? 0 : values[0].length;
        Matrix matrix = new Matrix(values.length, columns);
        for (int i = 0; i < values.length; i++) {
            if (values[i].length != columns) {
                throw new InputException(
                        "row " + (i + 1) + " has " + values[i].length + " values, but the first has " + columns);
            }
            System.arraycopy(values[i], 0, matrix.data, i * columns, columns);
        }
        return matrix;
    }

    /** A copy of {@code values} as one column. */
    public static Matrix ofColumn(double... values) {
        return new Matrix(values.length, 1, values.clone());
    }

    private static int cells(int rows, int columns) {
        long cells = (long) rows * columns;
        if (rows < 0 || columns < 0 || cells > Integer.MAX_VALUE - 8) {
            throw new InputException("a matrix of " + rows + " by " + columns
                    + " is past the limit of 2 billion cells; use fewer rows or columns");
        }
        return (int) cells;
    }

    public int rows() {
        return rows;
    }

    public int columns() {
        return columns;
    }

    /** The backing array: cell (i, j) is at {@code i * columns() + j}. */
    public double[] data() {
        return data;
    }

    public double get(int row, int column) {
        return data[row * columns + column];
    }

    public void set(int row, int column, double value) {
        data[row * columns + column] = value;
    }

    /** A copy of one row. */
    public double[] row(int row) {
        return Arrays.copyOfRange(data, row * columns, (row + 1) * columns);
    }

    /** A copy of one column. */
    public double[] column(int column) {
        double[] values = new double[rows];
        for (int i = 0; i < rows; i++) {
            values[i] = get(i, column);
        }
        return values;
    }

    /** A copy of the listed rows, in the listed order. */
    public Matrix select(int[] chosen) {
        Matrix selected = new Matrix(chosen.length, columns);
        for (int i = 0; i < chosen.length; i++) {
            System.arraycopy(data, chosen[i] * columns, selected.data, i * columns, columns);
        }
        return selected;
    }

    public Matrix copy() {
        return new Matrix(rows, columns, data.clone());
    }

    public Matrix transposed() {
        Matrix flipped = new Matrix(columns, rows);
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < columns; j++) {
                flipped.data[j * rows + i] = data[i * columns + j];
            }
        }
        return flipped;
    }

    /** Each column's mean under the given row weights. */
    public double[] columnMeans(double[] weights) {
        double[] means = new double[columns];
        double total = 0;
        for (int i = 0; i < rows; i++) {
            total += weights[i];
            for (int j = 0; j < columns; j++) {
                // A running mean gives a constant column exactly its value.
                means[j] += total > 0 ? weights[i] / total * (get(i, j) - means[j]) : 0;
            }
        }
        return means;
    }

    /** The dot product of each column with the same column of {@code other}. */
    public double[] columnDots(Matrix other) {
        double[] dots = new double[columns];
        for (int first = 0; first < data.length; first += columns) {
            for (int j = 0; j < columns; j++) {
                dots[j] += data[first + j] * other.data[first + j];
            }
        }
        return dots;
    }

    /** The sum of the squares of all cells. */
    public double squaredNorm() {
        double sum = 0;
        for (double cell : data) {
            sum += cell * cell;
        }
        return sum;
    }

    /** The largest absolute value of a cell, or the least normal number if that is more, so that it can divide. */
    public double largestMagnitude() {
        double largest = Double.MIN_NORMAL;
        for (double cell : data) {
            largest = Math.max(largest, Math.abs(cell));
        }
        return largest;
    }

    /** A copy with every cell multiplied by {@code factor}. */
    public Matrix times(double factor) {
        Matrix product = new Matrix(rows, columns);
        product.add(factor, this);
        return product;
    }

    /** A copy less {@code other}, of the same shape. */
    public Matrix minus(Matrix other) {
        Matrix difference = copy();
        difference.add(-1, other);
        return difference;
    }

    /** A copy with {@code sign} times {@code row} added to every row. */
    public Matrix shifted(double sign, double[] row) {
        Matrix shifted = copy();
        for (int first = 0; first < data.length; first += columns) {
            for (int j = 0; j < columns; j++) {
                shifted.data[first + j] += sign * row[j];
            }
        }
        return shifted;
    }

    /** A copy with each row multiplied by its own factor. */
    public Matrix scaledRows(double[] factors) {
        Matrix scaled = copy();
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < columns; j++) {
                scaled.data[i * columns + j] *= factors[i];
            }
        }
        return scaled;
    }

    /** A matrix of {@code height} rows, zero but for this one's rows at the listed places: undoes {@link #select}. */
    public Matrix placedAt(int[] places, int height) {
        Matrix placed = new Matrix(height, columns);
        for (int i = 0; i < places.length; i++) {
            System.arraycopy(data, i * columns, placed.data, places[i] * columns, columns);
        }
        return placed;
    }

    /** Adds {@code factor} times {@code other}, of the same shape, to this matrix. */
    public void add(double factor, Matrix other) {
        for (int i = 0; i < data.length; i++) {
            data[i] += factor * other.data[i];
        }
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Matrix that && rows == that.rows && Arrays.equals(data, that.data);
    }

    @Override
    public int hashCode() {
        return 31 * rows + Arrays.hashCode(data);
    }
}
