package dev.mercer.internal.explain;

import dev.mercer.internal.encoding.Encoding;
import dev.mercer.internal.encoding.TableEncoder;
import dev.mercer.numeric.Points;
import dev.mercer.table.Column;
import dev.mercer.table.ColumnType;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A column as a user knows it, or one feature of a sparse block: the encoded columns {@code from} up to {@code to}. */
public record Input(int from, int to) {
    public static List<Input> of(TableEncoder encoder) {
        List<Input> inputs = new ArrayList<>();
        for (int from = 0, to = 1; from < encoder.columns(); to++) {
            if (to == encoder.columns() || sparse(encoder) || encoder.inputOf(to) != encoder.inputOf(from)) {
                inputs.add(new Input(from, to));
                from = to;
            }
        }
        return inputs;
    }

    private static boolean sparse(TableEncoder encoder) {
        return encoder.inputs().get(0).type() == ColumnType.SPARSE;
    }

    public String name(TableEncoder encoder) {
        return sparse(encoder)
                ? "feature " + encoder.name(from)
                : encoder.inputs().get(encoder.inputOf(from)).name();
    }

    /** Whether two rows differ in it. */
    boolean differs(Points first, int row, Points second, int other) {
        for (int column = from; column < to; column++) {
            if (first.get(row, column) != second.get(other, column)) {
                return true;
            }
        }
        return false;
    }

    /** One row's cell, as the user wrote it. */
    public String text(TableEncoder encoder, Table rows, int row) {
        Column column = rows.column(encoder.inputs().get(encoder.inputOf(from)).name());
        if (column instanceof Column.Sparse block && encoder.encoding(from) instanceof Encoding.Block features) {
            int place = features.feature(from) - block.firstIndex();
            return NumberColumn.format(
                    place >= 0 && place < block.points().columns()
                            ? block.points().get(row, place)
                            : 0);
        }
        return column.text(row);
    }

    /** Its cells in the user's own units, for rows of a table and their encoded points. */
    Column cells(TableEncoder encoder, Table rows, Points points) {
        if (!sparse(encoder)) {
            Column column = rows.column(name(encoder));
            return encoder.encoding(from) instanceof Encoding.Numeric numeric
                            && numeric.fence().isPresent()
                            && column instanceof Column.Continuous values
                    ? values.within(numeric.fence().get())
                    : column;
        }
        double[] values = new double[points.rows()];
        Arrays.setAll(values, row -> points.get(row, from) * encoder.scale(from) + encoder.centre(from));
        return NumberColumn.of(name(encoder), values);
    }
}
