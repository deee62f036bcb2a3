package dev.mercer.cli.command;

import dev.mercer.cli.print.Figures;
import dev.mercer.cli.print.Flags;
import dev.mercer.cli.print.Json;
import dev.mercer.internal.encoding.Encoded;
import dev.mercer.internal.text.Note;
import dev.mercer.io.TableStream;
import dev.mercer.model.Model;
import dev.mercer.model.Predictions;
import dev.mercer.numeric.Progress;
import dev.mercer.numeric.Workers;
import dev.mercer.table.ColumnType;
import dev.mercer.table.Field;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Predicts a file a batch at a time, keeping only the totals. */
final class PredictionRun {
    /** Takes each batch's predictions, with the columns that are copied beside them. */
    @FunctionalInterface
    interface Sink {
        void accept(Predictions predictions, List<TextColumn> kept) throws IOException;
    }

    private static final int WARM_UP_ROWS = 8;
    private static final int WARM_UP_ROUNDS = 16;

    private final Model model;
    private final AskedLevels levels;
    private final Supplier<TableStream.@Nullable Batch> batches;
    private final Supplier<List<Note>> remarks;
    private final Workers workers;
    private final Progress progress;
    private Encoded.Surprises surprises = Encoded.Surprises.NONE;
    private volatile TableStream.@Nullable Batch next;
    private long rows;
    private long rowsFarOutside;

    /** The {@code batches} end with null, after which the {@code remarks} on their source are complete. */
    PredictionRun(
            Model model,
            AskedLevels levels,
            Supplier<TableStream.@Nullable Batch> batches,
            Supplier<List<Note>> remarks,
            Workers workers,
            Progress progress) {
        this.model = model;
        this.levels = levels;
        this.batches = batches;
        this.remarks = remarks;
        this.workers = workers;
        this.progress = progress;
    }

    /** Each batch is predicted and written while the next is read. */
    void forEach(Sink sink) {
        readWhile(this::warmUp);
        while (next != null) {
            TableStream.Batch batch = next;
            readWhile(() -> predict(batch, sink));
        }
    }

    private void readWhile(Runnable work) {
        workers.forEach(2, task -> {
            if (task == 0) {
                next = batches.get();
            } else {
                work.run();
            }
        });
    }

    private void predict(TableStream.Batch batch, Sink sink) {
        Predictions predictions = levels.applyTo(model.predict(batch.table(), workers));
        try {
            sink.accept(predictions, batch.kept());
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write the output: " + e.getMessage(), e);
        }
        rows += predictions.rows();
        rowsFarOutside += predictions.rowsFarOutside();
        surprises = surprises.plus(predictions.surprises());
        progress.update("Predicted " + Figures.count(rows, "row"), Double.NaN);
    }

    /** Predicts empty rows until the first batch is there, so that the vector loops are compiled by then. */
    private void warmUp() {
        Map<String, @Nullable Object> cells = new HashMap<>();
        for (Field input : model.inputs()) {
            if (input.type() == ColumnType.SPARSE) {
                return;
            }
            cells.put(input.name(), null);
        }
        for (int round = 0; round < WARM_UP_ROUNDS && next == null && !cells.isEmpty(); round++) {
            model.predict(Table.ofRow(cells).select(new int[WARM_UP_ROWS]), Workers.inline());
        }
    }

    List<String> notes() {
        List<String> notes = new ArrayList<>(Flags.of(remarks.get()));
        notes.addAll(surprises.notes(rowsFarOutside));
        notes.addAll(levels.notes());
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
