package dev.mercer.internal.io.excel;

import dev.mercer.internal.columns.Unit;
import dev.mercer.internal.io.source.Row;
import dev.mercer.table.ColumnType;

/** A cell of a sheet that holds something. */
sealed interface SheetCell {
    void addTo(Row row);

    record Written(String text) implements SheetCell {
        @Override
        public void addTo(Row row) {
            row.add(text);
        }
    }

    record Typed(ColumnType type, double value, Unit unit) implements SheetCell {
        @Override
        public void addTo(Row row) {
            row.add(type, value, unit);
        }
    }

    /** A formula with no saved value. It becomes text, so that its column's reader names it, if that column is read. */
    record Uncomputed(String formula) implements SheetCell {
        @Override
        public void addTo(Row row) {
            row.add("=" + formula);
        }
    }
}
