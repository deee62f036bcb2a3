package dev.mercer.kernel;

import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.SparsePoints;
import java.util.Arrays;

/** A kernel on columns divided by their length scales: one for all columns, or one each. */
public final class Scaled implements Transformed {
    private final double[] lengthScales;
    private final Kernel kernel;

    public Scaled(double[] lengthScales, Kernel kernel) {
        this.lengthScales = lengthScales.clone();
        this.kernel = kernel;
        for (double scale : this.lengthScales) {
            if (!(scale > 0 && Double.isFinite(scale))) {
                throw new InputException("a length scale must be positive, got " + scale);
            }
        }
    }

    public double[] lengthScales() {
        return lengthScales.clone();
    }

    public double lengthScale(int column) {
        return lengthScales[lengthScales.length == 1 ? 0 : column];
    }

    @Override
    public Kernel kernel() {
        return kernel;
    }

    @Override
    public Coordinates transform(Coordinates rows) {
        Points points = rows.points();
        int columns = points.columns();
        if (lengthScales.length != 1 && lengthScales.length != columns) {
            throw new InputException(lengthScales.length + " length scales were given for " + columns
                    + " encoded columns; give one, or one for each");
        }
        if (points instanceof SparsePoints sparse) {
            return Coordinates.of(sparse.dividedBy(this::lengthScale));
        }
        DensePoints dense = (DensePoints) points;
        double[] heights = new double[columns];
        double[] divisors = new double[columns];
        for (int j = 0; j < columns; j++) {
            heights[j] = rows.height(j) / lengthScale(j);
            divisors[j] = dense.categories(j) > 0 ? 1 : lengthScale(j);
        }
        Matrix scaled = dense.values().copy();
        double[] cells = scaled.data();
        for (int first = 0; first < cells.length; first += columns) {
            for (int j = 0; j < columns; j++) {
                cells[first + j] /= divisors[j];
            }
        }
        return new Coordinates(dense.withValues(scaled), heights);
    }

    @Override
    public String name() {
        return kernel.name();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Scaled that
                && Arrays.equals(lengthScales, that.lengthScales)
                && kernel.equals(that.kernel);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(lengthScales) + kernel.hashCode();
    }
}
