package dev.mercer.internal.io.types;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.columns.Unit;
import dev.mercer.internal.io.source.Row;
import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.InputException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Works out the one unit of a column from its text, its typed cells and its caption. */
final class ColumnUnit {
    private final ColumnPlan plan;

    /** The last typed cell's unit, and the first that had a sign. */
    private @Nullable Unit last = Unit.NONE;

    private Unit typed = Unit.NONE;
    private @Nullable InputException mixture;

    ColumnUnit(ColumnPlan plan) {
        this.plan = plan;
    }

    @SuppressWarnings("ReferenceEquality") // The cells of one format share their unit, so most cost one comparison.
    void meetTyped(Row row) {
        Unit unit = row.unit(plan.position());
        if (unit == last) {
            return;
        }
        last = unit;
        if (unit != null && typed.sign().isEmpty()) {
            typed = unit;
        } else if (unit != null && !unit.sign().isEmpty() && !unit.equals(typed) && mixture == null) {
            String column = Names.quoted(plan.name());
            String shown = Names.quoted(unit.sign());
            mixture = InputException.of(
                    "%s, column %s: the cell's format shows %s, but an earlier one's shows %s. Convert the column to"
                            + " one unit, or give %s if the two are on one scale",
                    row.where(), column, shown, Names.quoted(typed.sign()), Setting.AS_WRITTEN.is(column));
        }
    }

    /** The unit of a column of numbers or dates whose text {@code spelling} has read. */
    Optional<Unit> of(Spelling spelling) {
        Unit caption = plan.caption();
        if (caption == null || last == null) {
            return Optional.empty();
        } else if (mixture != null) {
            throw mixture;
        }
        Unit written = spelling.written();
        Unit ofCells = written.sign().isEmpty() ? typed : written;
        return Optional.of(ofCells.sign().isEmpty() && spelling instanceof NumberSpelling ? caption : ofCells);
    }
}
