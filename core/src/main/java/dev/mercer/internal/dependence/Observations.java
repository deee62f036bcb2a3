package dev.mercer.internal.dependence;

import dev.mercer.table.Column;
import dev.mercer.table.Table;
import java.util.ArrayList;
import java.util.List;

/**
 * Labelled rows as they were read, before any encoding or prediction.
 *
 * @param features the columns that a model sees
 * @param classes whether the target holds classes
 */
public record Observations(Table table, List<String> features, String target, boolean classes) {
    public Observations {
        features = List.copyOf(features);
    }

    public int rows() {
        return table.rows();
    }

    public Observations select(int[] rows) {
        return rows.length == rows() ? this : new Observations(table.select(rows), features, target, classes);
    }

    List<Column> featureColumns() {
        return features.stream().map(table::column).toList();
    }

    Column targetColumn() {
        return classes ? table.text(target) : table.numbers(target);
    }

    /** Every column but the target, those left out of the model included: dropping a column hides no dependence. */
    List<Column> otherColumns() {
        List<Column> columns = new ArrayList<>(table.without(List.of(target)).columns());
        columns.addAll(table.spares());
        return columns;
    }
}
