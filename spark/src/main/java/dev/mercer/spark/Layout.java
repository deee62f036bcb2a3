package dev.mercer.spark;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.text.Note;
import dev.mercer.table.Column;
import dev.mercer.table.Table;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.MurmurHash3;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/**
 * A DataFrame's rows as bytes, which are cheap to cache, hash and move, and those bytes as a table. A packed row is its
 * {@link State} and then its cells: the {@link Roles#columns}, any label, and any weight.
 */
record Layout(List<ColumnPacker> inputs, boolean labelled, boolean weighted) implements Serializable {
    static final String SOURCE = "the DataFrame";

    static final int BATCH_ROWS = 2048;

    /** What a row is good for. */
    enum State {
        COMPLETE,
        INCOMPLETE,
        UNLABELLED,
        WEIGHTLESS;

        private static final List<State> ALL = List.of(values());

        static State of(byte[] row) {
            return ALL.get(row[0]);
        }

        boolean usable() {
            return this == COMPLETE || this == INCOMPLETE;
        }

        byte code() {
            return (byte) ALL.indexOf(this);
        }
    }

    /** Packs the last cells of {@code row}, which are those of a {@link Selection}. */
    byte[] pack(Row row) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(1 + Double.BYTES * inputs.size());
        DataOutputStream out = new DataOutputStream(bytes);
        int first = row.length() - inputs.size();
        int features = inputs.size() - (labelled ? 1 : 0) - (weighted ? 1 : 0);
        State state = State.COMPLETE;
        ColumnPacker.Required unfilled = null;
        try {
            out.write(0);
            for (int i = 0; i < inputs.size(); i++) {
                if (inputs.get(i).write(row.get(first + i), out) && i <= features) {
                    state = i < features ? State.INCOMPLETE : State.UNLABELLED;
                    unfilled = inputs.get(i) instanceof ColumnPacker.Required required ? required : unfilled;
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (weighted && state.usable() && weight(row.get(row.length() - 1)) == 0) {
            state = State.WEIGHTLESS;
        }
        if (unfilled != null && state.usable()) {
            throw unfilled.unfilled();
        }
        byte[] packed = bytes.toByteArray();
        packed[0] = state.code();
        return packed;
    }

    private double weight(@Nullable Object cell) {
        if (cell instanceof Double weight && weight >= 0) {
            return weight;
        }
        throw ColumnPacker.fault(weightName(), "holds " + cell + ", but every row needs a weight of 0 or more");
    }

    /** Each row's weight in one of this layout's tables. */
    double[] weights(Table table) {
        return weighted
                ? table.numbers(weightName()).values()
                : DoubleStream.generate(() -> 1).limit(table.rows()).toArray();
    }

    private String weightName() {
        return inputs.get(inputs.size() - 1).name();
    }

    /** The rows are numbered from 1, in the order given. */
    Table table(List<byte[]> rows, List<String> notes) {
        List<ByteBuffer> cursors =
                rows.stream().map(row -> ByteBuffer.wrap(row).position(1)).toList();
        List<Column> columns = new ArrayList<>();
        for (ColumnPacker input : inputs) {
            columns.addAll(input.read(cursors));
        }
        List<String> header = columns.stream().map(Column::name).toList();
        return new Table(SOURCE, header, List.of(), columns, Indices.range(1, rows.size() + 1), Note.ofEach(notes));
    }

    /** Equal for rows that are equal in every cell. */
    static long hash(byte[] row) {
        return MurmurHash3.hash128x64(row)[0];
    }

    /** Rows in lists that are long enough to be worth a {@link #table} each. */
    static Stream<List<byte[]>> batches(Iterator<byte[]> rows) {
        return Run.ofLength(rows, 0, BATCH_ROWS).map(Run::items);
    }

    /** Packed rows as one array. */
    static byte[] join(List<byte[]> rows) {
        ByteBuffer joined = ByteBuffer.allocate(Math.toIntExact(
                rows.stream().mapToLong(row -> Integer.BYTES + row.length).sum()));
        rows.forEach(row -> joined.putInt(row.length).put(row));
        return joined.array();
    }

    /** The rows of several such arrays. */
    static Stream<byte[]> split(Stream<byte[]> joined) {
        return joined.flatMap(batch -> split(batch).stream());
    }

    static List<byte[]> split(byte[] joined) {
        List<byte[]> rows = new ArrayList<>();
        for (ByteBuffer in = ByteBuffer.wrap(joined); in.hasRemaining(); ) {
            byte[] row = new byte[in.getInt()];
            in.get(row);
            rows.add(row);
        }
        return rows;
    }
}
