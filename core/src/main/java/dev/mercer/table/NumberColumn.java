package dev.mercer.table;

import dev.mercer.internal.columns.Notation;
import dev.mercer.internal.columns.Unit;
import java.util.Optional;

/** A column of finite numbers, with NaN for a missing cell. */
public final class NumberColumn extends Column.Continuous implements Column {
    /** Takes over {@code values}, which the caller must not change afterwards. */
    public NumberColumn(String name, double[] values, Notation notation) {
        this(name, values, notation, Optional.empty());
    }

    /** The same, from a source that says what the numbers are in. */
    public NumberColumn(String name, double[] values, Notation notation, Optional<Unit> unit) {
        super(new Field(name, ColumnType.NUMBER, notation, unit), values);
    }

    /** A copy of {@code values}. */
    public static NumberColumn of(String name, double... values) {
        return new NumberColumn(name, values.clone(), Notation.PLAIN);
    }

    /** Text that reads back as {@code value}, with no decimals for a whole number; empty for NaN. */
    public static String format(double value) {
        if (Double.isNaN(value)) {
            return "";
        }
        return value == Math.rint(value) && Math.abs(value) < 1e18
                ? Long.toString((long) value)
                : Double.toString(value);
    }

    @Override
    public String text(int row) {
        return format(get(row));
    }

    @Override
    public NumberColumn select(int[] rows) {
        return new NumberColumn(name(), gather(rows), field().notation(), field().unit());
    }
}
