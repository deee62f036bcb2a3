package dev.mercer.internal.kernel;

import dev.mercer.kernel.Composite.Scaled;
import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.SparsePoints;

/** Points on their way through a kernel's transforms, with the height of each categorical column's one-hot cells. */
@SuppressWarnings("ArrayRecordComponent")
public record Coordinates(Points points, double[] heights) {

    /** Points before any transform: every height is 1. */
    public static Coordinates of(Points points) {
        return new Coordinates(points, new double[0]);
    }

    /** The value of a categorical column's hot cell; length scales shrink it. */
    public double height(int column) {
        return heights.length == 0 ? 1 : heights[column];
    }

    /** These points as the kernel inside {@code scaled} sees them. */
    public Coordinates dividedBy(Scaled scaled) {
        int columns = points.columns();
        scaled.requireColumns(columns);
        if (points instanceof SparsePoints sparse) {
            return Coordinates.of(sparse.dividedBy(scaled::lengthScale));
        }
        DensePoints dense = (DensePoints) points;
        double[] heights = new double[columns];
        double[] divisors = new double[columns];
        for (int j = 0; j < columns; j++) {
            heights[j] = height(j) / scaled.lengthScale(j);
            divisors[j] = dense.categories(j) > 0 ? 1 : scaled.lengthScale(j);
        }
        Matrix values = dense.values().copy();
        double[] cells = values.data();
        for (int first = 0; first < cells.length; first += columns) {
            for (int j = 0; j < columns; j++) {
                cells[first + j] /= divisors[j];
            }
        }
        return new Coordinates(dense.withValues(values), heights);
    }
}
