package dev.mercer.cli.python;

import dev.mercer.internal.text.Note;
import dev.mercer.model.Predictions;
import dev.mercer.numeric.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Predictions as flat arrays, row after row, which numpy copies in one step. */
public final class PredictionArrays {
    private final Predictions predictions;
    private final List<Note> onReading;

    PredictionArrays(Predictions predictions, List<Note> onReading) {
        this.predictions = predictions;
        this.onReading = onReading;
    }

    /** What these rows have that the training rows did not prepare for. */
    public String[] warnings() {
        List<String> warnings = new ArrayList<>(Keywords.WORDING.of(Keywords.needingAction(onReading)));
        warnings.addAll(predictions.notes());
        return warnings.toArray(String[]::new);
    }

    public double[] values() {
        return predictions.values();
    }

    public double[] intervals() {
        return cells(2, (row, end) -> end == 0 ? predictions.lower(row) : predictions.upper(row));
    }

    public double[] intervals(double coverage) {
        return new PredictionArrays(predictions.withCoverage(coverage), onReading).intervals();
    }

    public double[] quantiles(double[] shares) {
        return cells(shares.length, (row, place) -> predictions.quantile(row, shares[place]));
    }

    /** Each row's place in the model's labels. */
    public int[] codes() {
        return IntStream.range(0, predictions.rows()).map(predictions::code).toArray();
    }

    public double[] probabilities() {
        return cells(predictions.labels().size(), predictions::probability);
    }

    /** 1 for each label that is in its row's set. */
    public double[] sets() {
        return cells(predictions.labels().size(), (row, code) -> predictions.inSet(row, code) ? 1 : 0);
    }

    public boolean[] flags() {
        if (!predictions.decides()) {
            throw new InputException("the model flags no rows; fit it with 'recall', 'precision' or 'costs'");
        }
        boolean[] flags = new boolean[predictions.rows()];
        for (int row = 0; row < flags.length; row++) {
            flags[row] = predictions.flag(row);
        }
        return flags;
    }

    @FunctionalInterface
    private interface Cell {
        double at(int row, int column);
    }

    private double[] cells(int width, Cell cell) {
        if (!predictions.calibrated()) {
            throw new InputException("another tool fitted this model, so it has no intervals, sets or probabilities");
        }
        double[] cells = new double[Math.multiplyExact(predictions.rows(), width)];
        for (int place = 0; place < cells.length; place++) {
            cells[place] = cell.at(place / width, place % width);
        }
        return cells;
    }
}
