package dev.mercer.spark;

import dev.mercer.model.Model;
import dev.mercer.numeric.Workers;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;

/** Predicts a partition a batch at a time. Each row ends with its layout's cells, which give way to the outputs. */
record Scorer(Broadcast<byte[]> file, Layout layout, OutputColumns outputs) implements MapPartitionsFunction<Row, Row> {
    private static final int BATCH_ROWS = 1024;

    @Override
    public Iterator<Row> call(Iterator<Row> rows) throws IOException {
        if (!rows.hasNext()) {
            return rows;
        }
        Model model = Model.load(new ByteArrayInputStream(file.value()));
        return Run.ofLength(rows, 0, BATCH_ROWS)
                .flatMap(batch -> score(model, batch.items()))
                .iterator();
    }

    private Stream<Row> score(Model model, List<Row> rows) {
        List<byte[]> packed = rows.stream().map(layout::pack).toList();
        List<IntFunction<Object>> added =
                outputs.cells(model.predict(layout.table(packed, List.of()), Workers.inline()));
        int own = rows.get(0).length() - layout.inputs().size();
        return IntStream.range(0, rows.size()).mapToObj(row -> {
            Object[] cells = new Object[own + added.size()];
            for (int column = 0; column < cells.length; column++) {
                cells[column] = column < own
                        ? rows.get(row).get(column)
                        : added.get(column - own).apply(row);
            }
            return RowFactory.create(cells);
        });
    }
}
