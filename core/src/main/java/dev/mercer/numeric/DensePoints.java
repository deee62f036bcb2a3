package dev.mercer.numeric;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Points with every cell stored. */
public final class DensePoints implements Points {
    private final Matrix values;
    private final int[] categories;
    private final Map<Integer, List<String>> texts;

    /** Views {@code values}; {@code categories} gives each column's number of categories, 0 for a numeric one. */
    public DensePoints(Matrix values, int[] categories) {
        this(values, categories, Map.of());
    }

    private DensePoints(Matrix values, int[] categories, Map<Integer, List<String>> texts) {
        if (categories.length != values.columns()) {
            throw new InputException(categories.length + " column types were given for " + values.columns());
        }
        this.values = values;
        this.categories = categories.clone();
        this.texts = texts;
    }

    /** The same points, with each row's free text beside one column. No kernel reads it, and no file holds it. */
    public DensePoints withText(int column, List<String> cells) {
        if (cells.size() != rows()) {
            throw new InputException(cells.size() + " texts were given for " + rows() + " rows");
        }
        Map<Integer, List<String>> all = new HashMap<>(texts);
        all.put(column, List.copyOf(cells));
        return new DensePoints(values, categories, all);
    }

    /** Each row's free text in a column; empty if the column has none. */
    public Optional<List<String>> text(int column) {
        return Optional.ofNullable(texts.get(column));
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
        Map<Integer, List<String>> chosen = new HashMap<>();
        texts.forEach((column, cells) ->
                chosen.put(column, Arrays.stream(rows).mapToObj(cells::get).toList()));
        return new DensePoints(values.select(rows), categories, chosen);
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
