package dev.mercer.spark;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.columns.Notation;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.SparsePoints;
import dev.mercer.table.Column;
import dev.mercer.table.ColumnType;
import dev.mercer.table.DateColumn;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.TextColumn;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.ml.linalg.SparseVector;
import org.apache.spark.ml.linalg.Vector;
import org.jspecify.annotations.Nullable;

/** How one column of a DataFrame is packed into a row's bytes, and unpacked as columns of a table. */
sealed interface ColumnPacker extends Serializable {
    String name();

    /** Packs one cell, and tells whether any of it is missing. */
    boolean write(@Nullable Object cell, DataOutput out) throws IOException;

    /** Takes this column's cell from each row. */
    List<Column> read(List<ByteBuffer> rows);

    /** A column that the {@code parameter} names, and in which every usable row needs a value. */
    record Required(ColumnPacker cells, String parameter) implements ColumnPacker {
        @Override
        public String name() {
            return cells.name();
        }

        @Override
        public boolean write(@Nullable Object cell, DataOutput out) throws IOException {
            return cells.write(cell, out);
        }

        @Override
        public List<Column> read(List<ByteBuffer> rows) {
            return cells.read(rows);
        }

        InputException unfilled() {
            return fault(
                    name(),
                    "holds a null, NaN or empty cell, but " + parameter
                            + " needs a value in every row; fill it in, or filter the row out");
        }
    }

    /** Numbers, or dates as their seconds. */
    record Numbers(String name, ColumnType type) implements ColumnPacker {
        @Override
        public boolean write(@Nullable Object cell, DataOutput out) throws IOException {
            return writeNumber(cell == null ? Double.NaN : (Double) cell, name, out);
        }

        @Override
        public List<Column> read(List<ByteBuffer> rows) {
            double[] values = readNumbers(rows);
            return List.of(
                    type == ColumnType.DATE
                            ? new DateColumn(name, values, Notation.PLAIN)
                            : new NumberColumn(name, values, Notation.PLAIN));
        }
    }

    /** Categories. */
    record Text(String name) implements ColumnPacker {
        @Override
        public boolean write(@Nullable Object cell, DataOutput out) throws IOException {
            byte[] bytes = (cell == null ? "" : (String) cell).getBytes(StandardCharsets.UTF_8);
            out.writeInt(bytes.length);
            out.write(bytes);
            return bytes.length == 0;
        }

        @Override
        public List<Column> read(List<ByteBuffer> rows) {
            String[] cells = new String[rows.size()];
            for (int row = 0; row < cells.length; row++) {
                byte[] bytes = new byte[rows.get(row).getInt()];
                rows.get(row).get(bytes);
                cells[row] = new String(bytes, StandardCharsets.UTF_8);
            }
            return List.of(TextColumn.of(name, cells));
        }
    }

    /** A vector whose every slot is a column; the {@code nominal} ones hold the indices of categories. */
    record Slots(String name, List<String> slots, List<String> nominal) implements ColumnPacker {
        @Override
        public boolean write(@Nullable Object cell, DataOutput out) throws IOException {
            boolean missing = false;
            for (double value : vector(cell, name, slots.size(), slots.size()).toArray()) {
                missing |= writeNumber(value, name, out);
            }
            return missing;
        }

        @Override
        public List<Column> read(List<ByteBuffer> rows) {
            List<Column> columns = new ArrayList<>();
            for (String slot : slots) {
                Column numbers = new NumberColumn(slot, readNumbers(rows), Notation.PLAIN);
                columns.add(nominal.contains(slot) ? TextColumn.from(numbers) : numbers);
            }
            return columns;
        }
    }

    /** A vector as one sparse block, whose features are numbered from {@code firstIndex}. */
    record Sparse(String name, int shortest, int longest, int firstIndex) implements ColumnPacker {
        @Override
        public boolean write(@Nullable Object cell, DataOutput out) throws IOException {
            SparseVector vector = vector(cell, name, shortest, longest).toSparse();
            out.writeInt(vector.size());
            out.writeInt(vector.indices().length);
            for (int entry = 0; entry < vector.indices().length; entry++) {
                out.writeInt(vector.indices()[entry]);
                if (writeNumber(vector.values()[entry], name, out)) {
                    throw fault(name, "holds NaN, which a sparse block cannot; impute it first");
                }
            }
            return false;
        }

        @Override
        public List<Column> read(List<ByteBuffer> rows) {
            int width = 0;
            int[] starts = new int[rows.size() + 1];
            for (int row = 0; row < rows.size(); row++) {
                width = Math.max(width, rows.get(row).getInt());
                starts[row + 1] = starts[row] + rows.get(row).getInt();
            }
            int[] indices = new int[starts[rows.size()]];
            double[] values = new double[indices.length];
            for (int row = 0; row < rows.size(); row++) {
                for (int entry = starts[row]; entry < starts[row + 1]; entry++) {
                    indices[entry] = rows.get(row).getInt();
                    values[entry] = rows.get(row).getDouble();
                }
            }
            SparsePoints points = new SparsePoints(width, starts, indices, values);
            return List.of(new Column.Sparse(Column.Sparse.FEATURES, points, firstIndex));
        }
    }

    static InputException fault(String column, String complaint) {
        return new InputException("column " + Names.quoted(column) + " " + complaint);
    }

    private static boolean writeNumber(double value, String column, DataOutput out) throws IOException {
        if (Double.isInfinite(value)) {
            throw fault(column, "holds an infinite value; give a finite number, or null for a missing one");
        }
        out.writeDouble(value);
        return Double.isNaN(value);
    }

    private static double[] readNumbers(List<ByteBuffer> rows) {
        double[] values = new double[rows.size()];
        Arrays.setAll(values, row -> rows.get(row).getDouble());
        return values;
    }

    private static Vector vector(@Nullable Object cell, String column, int shortest, int longest) {
        if (!(cell instanceof Vector vector)) {
            throw fault(column, "holds a null vector; leave the row out, or give NaN for each missing value");
        }
        if (vector.size() < shortest || vector.size() > longest) {
            String lengths = "length " + vector.size() + " where " + longest + " is expected";
            throw fault(column, "holds a vector of " + lengths + "; give vectors of one length");
        }
        return vector;
    }
}
