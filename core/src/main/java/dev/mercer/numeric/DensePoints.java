package dev.mercer.numeric;

import java.util.Arrays;

/** Points with every cell stored. */
public final class DensePoints implements Points {
    private final Matrix values;
    private final int[] categories;

    /** Views {@code values}; {@code categories} gives each column's number of categories, 0 for a numeric one. */
    public DensePoints(Matrix values, int[] categories) {
        if (categories.length != values.columns()) {
            throw new InputException(categories.length + " column types were given for " + values.columns());
        }
        this.values = values;
        this.categories = categories.clone();
    }

    public Matrix values() {
        return values;
    }

    /** Other values, in columns of the same types. */
    public DensePoints withValues(Matrix others) {
        return new DensePoints(others, categories);
    }

    @Override
    public double get(int row, int column) {
        return values.get(row, column);
    }

    @Override
    public int rows() {
        return values.rows();
    }

    @Override
    public int columns() {
        return values.columns();
    }

    @Override
    public int categories(int column) {
        return categories[column];
    }

    @Override
    public double[] row(int row) {
        return values.row(row);
    }

    @Override
    public DensePoints select(int[] rows) {
        return new DensePoints(values.select(rows), categories);
    }

    @Override
    public Matrix oneHot() {
        int width = Arrays.stream(categories).map(count -> Math.max(count, 1)).sum();
        Matrix expanded = new Matrix(rows(), width);
        for (int i = 0; i < rows(); i++) {
            int first = 0;
            for (int j = 0; j < categories.length; j++) {
                double value = values.get(i, j);
                if (categories[j] == 0) {
                    expanded.set(i, first, value);
                } else if (value >= categories[j]) {
                    throw new InputException(
                            "column " + (j + 1) + " has " + categories[j] + " categories, and no code " + value);
                } else if (value >= 0) {
                    expanded.set(i, first + (int) value, 1);
                }
                first += Math.max(categories[j], 1);
            }
        }
        return expanded;
    }
}
