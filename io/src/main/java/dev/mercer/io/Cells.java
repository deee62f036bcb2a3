package dev.mercer.io;

import dev.mercer.internal.columns.Notation;
import dev.mercer.table.ColumnType;

/** What a cell looks like on its own, for telling names, units and totals from data. */
final class Cells {
    private Cells() {}

    /** Whether a cell is a number or a date in some notation. */
    static boolean isValue(Row row, int cell) {
        if (row.isEmpty(cell) || row.type(cell) != ColumnType.TEXT) {
            return !row.isEmpty(cell);
        }
        if (!Double.isNaN(NumberSpelling.plain(row.chars(), row.from(cell), row.to(cell), '.'))) {
            return true;
        }
        String text = row.text(cell);
        NumberSpelling numbers = new NumberSpelling();
        if (!Double.isNaN(numbers.readAnyUnit(text, Notation.DECIMAL_POINT))
                || !Double.isNaN(numbers.readAnyUnit(text, Notation.DECIMAL_COMMA))) {
            return !NumberSpelling.isWord(numbers.lastUnit());
        }
        DateSpelling dates = new DateSpelling(false);
        return !Double.isNaN(dates.read(text, Notation.DAY_FIRST))
                || !Double.isNaN(dates.read(text, Notation.MONTH_FIRST));
    }

    /** Whether a cell is text that is neither a value nor a way of saying that there is none. */
    static boolean isWord(Row row, int cell, MissingTokens missing) {
        return !row.isEmpty(cell) && !isValue(row, cell) && !missing.amongValues(row.text(cell));
    }
}
