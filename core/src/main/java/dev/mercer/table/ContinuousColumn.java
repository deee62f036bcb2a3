package dev.mercer.table;

import dev.mercer.numeric.InputException;
import java.util.Arrays;

/** What numbers and dates share: one double for each row, NaN where the cell is missing. */
public abstract sealed class ContinuousColumn permits NumberColumn, DateColumn {
    private final Field field;
    private final double[] values;

    ContinuousColumn(Field field, double[] values) {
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
        double[] chosen = new double[rows.length];
        for (int i = 0; i < rows.length; i++) {
            chosen[i] = values[rows[i]];
        }
        return chosen;
    }
}
