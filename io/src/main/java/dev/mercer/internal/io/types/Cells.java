package dev.mercer.internal.io.types;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.columns.Notation;
import dev.mercer.internal.io.source.Row;
import dev.mercer.table.ColumnType;
import java.util.Set;

/** What a cell looks like on its own, for telling names, units and totals from data. */
public final class Cells {
    public static final Set<String> TOTALS =
            Set.of(("total totals subtotal subtotals grandtotal sum summe zwischensumme"
                            + " gesamt ergebnis gesamtergebnis somme suma totaal totale σ 合計 小計 集計 合计 小计 总计 итого")
                    .split(" "));

    private Cells() {}

    /** Whether a cell is a number, a duration or a date in some notation. */
    public static boolean isValue(Row row, int cell) {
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
            return !numbers.wasWorded();
        }
        DurationSpelling durations = new DurationSpelling();
        if (!Double.isNaN(durations.read(text, Notation.PLAIN)) && durations.isCertain()) {
            return true;
        }
        DateSpelling dates = new DateSpelling();
        return !Double.isNaN(dates.read(text, Notation.DAY_FIRST))
                || !Double.isNaN(dates.read(text, Notation.MONTH_FIRST));
    }

    /** Whether a cell is text that is neither a value nor a way of saying that there is none. */
    public static boolean isWord(Row row, int cell, MissingTokens missing) {
        return !row.isEmpty(cell) && !isValue(row, cell) && !missing.amongValues(row.text(cell));
    }

    /** Whether a label is a word for a total and nothing more, or ends as a spreadsheet's subtotals do. */
    public static boolean isTotal(String label) {
        return label.endsWith(" Total") || (label.length() < 16 && TOTALS.contains(Names.key(label.replace(":", ""))));
    }
}
