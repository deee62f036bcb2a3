package dev.mercer.table;

import dev.mercer.internal.columns.Fence;
import dev.mercer.internal.columns.Names;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.SparsePoints;
import java.util.Arrays;

/** A named, typed, immutable column of a {@link Table}. */
public sealed interface Column permits NumberColumn, TextColumn, DateColumn, Column.Sparse {
    Field field();

    default String name() {
        return field().name();
    }

    default ColumnType type() {
        return field().type();
    }

    int rows();

    boolean missing(int row);

    /** A cell as text that reads back exactly and is the same in every locale; empty if the cell is missing. */
    String text(int row);

    /** A copy of the listed rows, in the listed order. */
    Column select(int[] rows);

    /** What numbers and dates share: one double for each row, NaN where the cell is missing. */
    abstract sealed class Continuous permits NumberColumn, DateColumn {
        private final Field field;
        private final double[] values;

        Continuous(Field field, double[] values) {
            for (int row = 0; row < values.length; row++) {
                if (Double.isInfinite(values[row])) {
                    throw new InputException("row " + (row + 1) + ", column " + Names.quoted(field.name())
                            + ": the value is infinite; give a finite number, or NaN for a missing one");
                }
            }
            this.field = field;
            this.values = values;
        }

        public final Field field() {
            return field;
        }

        public final int rows() {
            return values.length;
        }

        public final boolean missing(int row) {
            return Double.isNaN(values[row]);
        }

        /** A cell's value, or NaN if it is missing. */
        public final double get(int row) {
            return values[row];
        }

        /** A copy of every cell's value. */
        public final double[] values() {
            return values.clone();
        }

        /** This column with every value outside the fence missing. */
        public final Column within(Fence fence) {
            double[] kept = Arrays.stream(values).map(fence::screen).toArray();
            return field.type() == ColumnType.DATE
                    ? new DateColumn(field.name(), kept, field.notation(), field.unit())
                    : new NumberColumn(field.name(), kept, field.notation(), field.unit());
        }

        final double[] gather(int[] rows) {
            return Indices.select(values, rows);
        }
    }

    /**
     * A block of numbered features, most of them zero.
     *
     * @param firstIndex the number that the file gives to the first of {@code points}' columns: 0 or 1
     */
    record Sparse(String name, SparsePoints points, int firstIndex) implements Column {
        /** The name of the block in a table read from a LIBSVM file. */
        public static final String FEATURES = "features";

        /** The name of the target in a table read from a LIBSVM file. */
        public static final String LABEL = "label";

        /** The name of the spare column that a LIBSVM file's {@code qid:} gives, which is the table's group by default. */
        public static final String QUERY = "qid";

        @Override
        public Field field() {
            return new Field(name, ColumnType.SPARSE);
        }

        @Override
        public int rows() {
            return points.rows();
        }

        @Override
        public boolean missing(int row) {
            return false;
        }

        @Override
        public String text(int row) {
            StringBuilder text = new StringBuilder();
            for (int entry = points.start(row); entry < points.start(row + 1); entry++) {
                text.append(text.isEmpty() ? "" : " ").append(points.column(entry) + firstIndex);
                text.append(':').append(NumberColumn.format(points.value(entry)));
            }
            return text.toString();
        }

        @Override
        public Sparse select(int[] rows) {
            return new Sparse(name, points.select(rows), firstIndex);
        }
    }
}
