package dev.mercer.model;

import dev.mercer.table.ColumnType;
import java.util.List;
import java.util.Optional;

/**
 * How the prediction moves with one column: its mean over some training rows, with the column set to one value after
 * another.
 *
 * @param values the column's numbers, or its dates as seconds from 1970, ascending; empty for text
 * @param categories its commonest categories; empty unless it is text
 * @param predictions the mean prediction at each value or category, or the mean probability of {@code label}
 * @param label for classification, the class whose probability moves most
 */
public record Effect(
        String column,
        ColumnType type,
        List<Double> values,
        List<String> categories,
        List<Double> predictions,
        Optional<String> label) {
    public Effect {
        values = List.copyOf(values);
        categories = List.copyOf(categories);
        predictions = List.copyOf(predictions);
    }
}
