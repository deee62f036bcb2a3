package dev.mercer.internal.io.csv;

import dev.mercer.internal.text.Words;
import dev.mercer.model.Predictions;
import dev.mercer.model.Task;
import dev.mercer.table.TextColumn;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes predictions as CSV, a batch at a time: any copied columns, then {@code prediction,lower,upper} and any quantiles for numbers or
 * {@code prediction,set,p_LABEL...} for classes, with {@code flag} if the model has a decision. A model from another tool gives only {@code prediction}.
 * Numbers are rounded to their {@link Digits}.
 */
public final class PredictionsWriter {
    private final CsvOutput csv;
    private final boolean flagFarRows;
    private final List<Double> quantiles;
    private boolean started;

    /**
     * Writes to {@code out}, which it buffers and never closes. Call {@link #flush} at the end.
     *
     * @param flagFarRows whether a last column, {@code outside}, is 1 for the rows far outside the training data
     */
    public PredictionsWriter(OutputStream out, boolean flagFarRows, List<Double> quantiles) {
        this.quantiles = List.copyOf(quantiles);
        this.csv = new CsvOutput(out);
        this.flagFarRows = flagFarRows;
    }

    /** Writes one row for each prediction, after the header if these are the first. */
    public void write(Predictions predictions, List<TextColumn> kept) {
        if (!started) {
            writeHeader(predictions, kept);
            started = true;
        }
        for (int row = 0; row < predictions.rows(); row++) {
            for (TextColumn column : kept) {
                csv.text(column.text(row));
            }
            if (predictions.task() == Task.REGRESSION) {
                writeNumber(predictions, row);
            } else {
                writeClass(predictions, row);
            }
            if (predictions.decides()) {
                csv.text(predictions.flag(row) ? "1" : "0");
            }
            if (flagFarRows) {
                csv.text(predictions.farOutside(row) ? "1" : "0");
            }
            csv.endRow();
        }
    }

    public void flush() {
        csv.flush();
    }

    private void writeHeader(Predictions predictions, List<TextColumn> kept) {
        List<String> names = new ArrayList<>(List.of("prediction"));
        if (predictions.calibrated()) {
            names.addAll(predictions.task() == Task.REGRESSION ? List.of("lower", "upper") : List.of("set"));
            predictions.labels().forEach(label -> names.add("p_" + label));
        }
        quantiles.forEach(share -> names.add(Words.quantile(share)));
        if (predictions.decides()) {
            names.add("flag");
        }
        if (flagFarRows) {
            names.add("outside");
        }
        csv.header(kept, names);
    }

    private void writeNumber(Predictions predictions, int row) {
        csv.number(Digits.value(predictions, row));
        if (predictions.calibrated()) {
            csv.number(Digits.lower(predictions, row)).number(Digits.upper(predictions, row));
        }
        quantiles.forEach(share -> csv.number(Digits.quantile(predictions, row, share)));
    }

    private void writeClass(Predictions predictions, int row) {
        csv.text(predictions.label(row));
        if (predictions.calibrated()) {
            csv.text(String.join("|", predictions.set(row)));
            for (double probability : predictions.probabilities(row)) {
                csv.number(Digits.probability(probability));
            }
        }
    }
}
