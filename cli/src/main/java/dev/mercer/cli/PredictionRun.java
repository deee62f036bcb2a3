package dev.mercer.cli;

import dev.mercer.io.TableStream;
import dev.mercer.model.Model;
import dev.mercer.model.Predictions;
import dev.mercer.numeric.Progress;
import dev.mercer.numeric.Workers;
import dev.mercer.table.Encoded;
import dev.mercer.table.TextColumn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Predicts a file a batch at a time, keeping only the totals. */
final class PredictionRun {
    /** Takes each batch's predictions, with the columns that are copied beside them. */
    @FunctionalInterface
    interface Sink {
        void accept(Predictions predictions, List<TextColumn> kept) throws IOException;
    }

    private final Model model;
    private final TableStream stream;
    private final Workers workers;
    private final Progress progress;
    private Encoded.Surprises surprises = Encoded.Surprises.NONE;
    private long rows;
    private long rowsFarOutside;

    PredictionRun(Model model, TableStream stream, Workers workers, Progress progress) {
        this.model = model;
        this.stream = stream;
        this.workers = workers;
        this.progress = progress;
    }

    void forEach(Sink sink) throws IOException {
        for (TableStream.Batch batch = stream.next(); batch != null; batch = stream.next()) {
            Predictions predictions = model.predict(batch.table(), workers);
            sink.accept(predictions, batch.kept());
            rows += predictions.rows();
            rowsFarOutside += predictions.rowsFarOutside();
            surprises = surprises.plus(predictions.surprises());
            progress.update("Predicted " + Figures.count(rows, "row"), Double.NaN);
        }
    }

    List<String> notes() {
        List<String> notes = new ArrayList<>(stream.notes());
        notes.addAll(Predictions.notes(surprises, rowsFarOutside));
        return notes;
    }

    Json summary() {
        return new Json()
                .put("task", model.task().key())
                .put("rows", rows)
                .put("rowsFarOutside", rowsFarOutside)
                .putStrings("notes", notes());
    }
}
