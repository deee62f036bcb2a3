package dev.mercer.internal.kernel;

import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;

/**
 * A kernel on linear mixtures of columns. The first {@code mixing.rows()} columns, all numeric, are multiplied by the
 * matrix; any later ones follow unchanged.
 */
public record Projected(Matrix mixing, Kernel kernel) implements Transformed {
    public Projected {
        mixing = mixing.copy();
    }

    @Override
    public Matrix mixing() {
        return mixing.copy();
    }

    @Override
    public Coordinates transform(Coordinates rows) {
        Points points = rows.points();
        int inputs = mixing.rows();
        int outputs = mixing.columns();
        for (int j = 0; j < inputs; j++) {
            if (j >= points.columns() || points.categories(j) > 0) {
                throw new InputException(
                        "the kernel mixes " + inputs + " numeric columns, but the rows begin with " + j);
            }
        }
        int width = outputs + points.columns() - inputs;
        int[] categories = new int[width];
        double[] heights = new double[width];
        for (int j = outputs; j < width; j++) {
            categories[j] = points.categories(j - outputs + inputs);
            heights[j] = rows.height(j - outputs + inputs);
        }
        Matrix mixed = new Matrix(points.rows(), width);
        for (int i = 0; i < points.rows(); i++) {
            double[] row = points.row(i);
            System.arraycopy(mix(row), 0, mixed.data(), i * width, outputs);
            System.arraycopy(row, inputs, mixed.data(), i * width + outputs, width - outputs);
        }
        return new Coordinates(new DensePoints(mixed, categories), heights);
    }

    private double[] mix(double[] row) {
        double[] mixed = new double[mixing.columns()];
        for (int j = 0; j < mixing.rows(); j++) {
            for (int k = 0; k < mixed.length; k++) {
                mixed[k] += row[j] * mixing.get(j, k);
            }
        }
        return mixed;
    }

    @Override
    public String name() {
        return kernel.name() + " on mixtures of columns";
    }
}
