package dev.mercer.cli.python;

import dev.mercer.internal.columns.Unit;
import dev.mercer.internal.io.headers.GridBatches;
import dev.mercer.internal.io.source.ReadSettings;
import dev.mercer.internal.io.source.Request;
import dev.mercer.internal.io.source.Row;
import dev.mercer.internal.io.source.RowSource;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.numeric.SparsePoints;
import dev.mercer.table.Column;
import dev.mercer.table.ColumnType;
import dev.mercer.table.Schema;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A data frame's columns, each handed over whole. It goes through the reader of table files, so that the same rows give the
 * same table in Python as in the command. Rows are numbered from 0, as Python numbers them. A frame is read once.
 */
public final class Frame {
    private static final String SOURCE = "the table";

    private final int rows;
    private final List<String> names = new ArrayList<>();
    private final List<ObjIntConsumer<Row>> cells = new ArrayList<>();
    private final BitSet categorical = new BitSet();
    private final Map<String, TextColumn> exact = new HashMap<>();
    private Column.@Nullable Sparse block;

    public Frame(int rows) {
        this.rows = rows;
    }

    /** NaN is a missing cell, here as for times and durations. */
    public void addNumbers(String name, double[] values) {
        add(name, ColumnType.NUMBER, values, Unit.NONE);
    }

    /** Seconds from 1970: in UTC if the times are {@code zoned}, and otherwise as the clock showed them. */
    public void addTimes(String name, double[] seconds, boolean zoned) {
        add(name, ColumnType.DATE, seconds, zoned ? Unit.UTC : Unit.NONE);
    }

    public void addDurations(String name, double[] seconds) {
        add(name, ColumnType.NUMBER, seconds, Unit.ELAPSED);
    }

    private void add(String name, ColumnType type, double[] values, Unit unit) {
        names.add(name);
        cells.add((row, place) -> row.add(type, values[place], unit));
    }

    /** Text, which may turn out to spell numbers or dates. A code of −1 is a missing cell. */
    public void addText(String name, String[] labels, int[] codes) {
        char[][] texts = Stream.of(labels).map(String::toCharArray).toArray(char[][]::new);
        char[] none = {};
        names.add(name);
        cells.add((row, place) -> {
            char[] text = codes[place] == TextColumn.MISSING ? none : texts[codes[place]];
            row.add(text, 0, text.length, /* quoted= */ false);
        });
    }

    /** Text that stays text, with each spelling a category of its own. */
    public void addCategories(String name, String[] labels, int[] codes) {
        categorical.set(names.size());
        addText(name, labels, codes);
    }

    /** Classes or groups, which stay exactly as they are, with any spaces around them. */
    public void addLabels(String name, String[] labels, int[] codes) {
        exact.put(name, new TextColumn(name, List.of(labels), codes));
        addCategories(name, labels, codes);
    }

    /** The features, as compressed sparse rows whose first column is feature number {@code firstIndex}. */
    public void addSparse(int columns, int[] starts, int[] indices, double[] values, int firstIndex) {
        block = new Column.Sparse(
                Column.Sparse.FEATURES, new SparsePoints(columns, starts, indices, values), firstIndex);
    }

    /** The table, with the types of {@code schema}, or with its own if that is null. */
    Table read(ReadSettings settings, @Nullable Schema schema) throws IOException {
        Table table = names.isEmpty()
                ? new Table(SOURCE, List.of(), List.of(), List.of(), Indices.range(0, rows), List.of())
                : dense(settings, schema == null ? null : withoutBlock(schema));
        return block == null ? table : table.with(block);
    }

    private static Schema withoutBlock(Schema schema) {
        return new Schema(
                schema.fields().stream()
                        .filter(field -> field.type() != ColumnType.SPARSE)
                        .toList(),
                schema.header(),
                schema.target(),
                schema.missingTokens(),
                schema.aliases());
    }

    private Table dense(ReadSettings settings, @Nullable Schema schema) throws IOException {
        Request request = new Request(SOURCE, settings, schema, List.of(), new LinkedHashSet<>());
        Table read;
        try (GridBatches batches = new GridBatches(new Cursor(), request)) {
            read = Objects.requireNonNull(batches.next(Long.MAX_VALUE)).table();
        }
        List<Column> columns = read.columns().stream().map(this::restored).toList();
        return new Table(
                        SOURCE, read.header(), request.missingTokens(), columns, Indices.range(0, rows), read.remarks())
                .withSpares(read.spares());
    }

    /** The reader trims labels, but what it says of their spelling tells the model how to read later files. */
    private Column restored(Column read) {
        TextColumn labels = exact.get(read.name());
        return labels == null ? read : read.field().unit().map(labels::in).orElse(labels);
    }

    private final class Cursor implements RowSource {
        private int place;

        @Override
        public boolean next(Row row) {
            if (place == rows) {
                return false;
            }
            row.start(place);
            for (int column = 0; column < cells.size(); column++) {
                cells.get(column).accept(row, place);
            }
            place++;
            return true;
        }

        @Override
        public Optional<List<String>> names() {
            return Optional.of(names);
        }

        @Override
        public boolean isCategorical(int column) {
            return categorical.get(column);
        }

        /** The table has its own copy of the cells, and the fit needs the memory. */
        @Override
        public void close() {
            cells.clear();
        }
    }
}
