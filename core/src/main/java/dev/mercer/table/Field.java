package dev.mercer.table;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.columns.Notation;
import dev.mercer.internal.columns.Unit;
import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.InputException;
import java.util.Optional;

/**
 * A column without its cells.
 *
 * @param unit what its numbers or times are in; empty if their source does not say, as an array of doubles does not
 */
public record Field(String name, ColumnType type, Notation notation, Optional<Unit> unit) {
    public Field(String name, ColumnType type) {
        this(name, type, Notation.PLAIN, Optional.empty());
    }

    /** A later table's values for this column, once they are known to mean what this one's did. */
    public <C extends Column.Continuous & Column> C alike(Table table, C values) {
        Optional<Unit> found = values.field().unit();
        if (unit.isEmpty() || found.isEmpty() || unit.get().admits(found.get())) {
            return values;
        }
        // Beside 12% or 12 kg, a plain zero can mean only one thing.
        boolean plain = type == ColumnType.NUMBER && found.get().sign().isEmpty();
        for (int row = 0; row < values.rows(); row++) {
            if (!values.missing(row) && !(plain && values.get(row) == 0)) {
                throw InputException.of(
                        "%s: the column holds %s, but in training it held %s. Write it as in training, or give %s if %s",
                        table.where(row, values.name()),
                        type.describe(found.get()),
                        type.describe(unit.get()),
                        Setting.AS_WRITTEN.is(Names.quoted(values.name())),
                        condition(found.get()));
            }
        }
        return values;
    }

    /** When it is right to take values in {@code found} as they stand. */
    private String condition(Unit found) {
        if (type == ColumnType.DATE) {
            return "the times with no offset are in UTC";
        }
        boolean percent = found.sign().equals("%") || unit.orElseThrow().sign().equals("%");
        return percent ? "12% is written 0.12 where it has no sign" : "the two are on one scale";
    }
}
