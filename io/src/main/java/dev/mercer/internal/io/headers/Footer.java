package dev.mercer.internal.io.headers;

import dev.mercer.internal.io.source.Request;
import dev.mercer.internal.io.source.Row;
import dev.mercer.internal.io.types.Cells;
import dev.mercer.internal.io.types.ColumnPlan.Role;
import dev.mercer.internal.io.types.ColumnReader;
import dev.mercer.internal.io.types.MissingTokens;
import dev.mercer.table.ColumnType;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Tells totals and footnotes, among a sheet's last rows, from data. The columns have been examined up to the row. */
final class Footer {
    /** How many rows from the end a footer may start. */
    static final int ROWS = 8;

    private static final Set<String> SUMMARIES =
            Set.of("mean average avg median min max minimum maximum sd std stdev count all overall mittelwert moyenne"
                    .split(" "));

    /** Under fewer rows, a sum can come about by chance. */
    private static final int FEWEST_ROWS = 3;

    private Footer() {}

    /** Whether a row is worth a closer look even though it is not the last. */
    static boolean isSuspect(Row row) {
        String label = row.text(firstCell(row));
        return row.filled() == 1 || namesTotal(label) || SUMMARIES.contains(firstWord(label));
    }

    private static boolean namesTotal(String label) {
        return Cells.isTotal(label) || Cells.TOTALS.contains(firstWord(label));
    }

    private static int firstCell(Row row) {
        int cell = 0;
        while (cell < row.extent() && row.isEmpty(cell)) {
            cell++;
        }
        return cell;
    }

    private static String firstWord(String cell) {
        int end = 0;
        while (end < cell.length() && (Character.isLetterOrDigit(cell.charAt(end)) || cell.charAt(end) == '_')) {
            end++;
        }
        return cell.substring(0, end).toLowerCase(Locale.ROOT);
    }

    /**
     * Whether a row is no data; if so, there is a note.
     *
     * @param above the number of data rows above it
     * @param setApart whether it comes after an empty row or a row of the footer
     */
    static boolean excludes(
            Row row, List<ColumnReader> columns, long above, boolean setApart, int width, Request request) {
        int first = firstCell(row);
        String label = row.text(first);
        boolean amongValues = false;
        boolean known = false;
        boolean gaps = false;
        int sums = 0;
        int means = 0;
        int numbers = 0;
        for (ColumnReader column : columns) {
            int cell = column.plan().position();
            if (column.plan().role() == Role.KEPT) {
                continue;
            } else if (cell == first) {
                amongValues = column.found() != ColumnType.TEXT
                        && Cells.isWord(row, cell, new MissingTokens(request.missingTokens()));
                known = column.has(label);
            }
            gaps |= column.found() != ColumnType.NUMBER && row.isEmpty(cell);
            double value = column.found() == ColumnType.NUMBER ? column.peek(row) : Double.NaN;
            // A row with no label is a total only if every number in it is a sum, so the first that is not ends it.
            if (!Double.isNaN(value) && above >= FEWEST_ROWS && (sums == numbers || isSuspect(row))) {
                double sum = column.sum();
                if (value != 0 || sum != 0) {
                    numbers++;
                    sums += isClose(value, sum) ? 1 : 0;
                    means += isClose(value, sum / (double) above) ? 1 : 0;
                }
            }
        }
        boolean total = namesTotal(label);
        boolean summary = SUMMARIES.contains(firstWord(label)) && !known;
        String kind = null;
        if (above == 0) {
            return false;
        } else if (total && (amongValues || sums > 0 || (Cells.isTotal(label) && !known && (setApart || gaps)))) {
            kind = "totals";
        } else if (summary && (amongValues || setApart || (numbers > 0 && 2 * Math.max(sums, means) > numbers))) {
            kind = "a summary of the rows above";
        } else if (sums == numbers
                && (numbers > 2 || (numbers > 0 && (gaps || setApart)) || (numbers == 2 && above > 20))) {
            kind = "the totals of the rows above";
        } else if (row.filled() == 1 && width > 1 && !known && isFootnote(row, first, amongValues, setApart)) {
            kind = "a footnote";
        }
        if (kind != null) {
            request.note("Left out row %s (%s): %s.", row.number(), row.sample(), kind);
        }
        return kind != null;
    }

    private static boolean isFootnote(Row row, int cell, boolean amongValues, boolean setApart) {
        String text = row.text(cell);
        boolean prose = text.indexOf(' ') > 0 || !Character.isLetterOrDigit(text.charAt(0));
        boolean remark = setApart || (prose && (amongValues || row.size() == 1 || text.contains(": ")));
        return remark && !Cells.isValue(row, cell);
    }

    /** Totals are often shown rounded. */
    static boolean isClose(double shown, double exact) {
        return Math.abs(shown - exact)
                <= 1e-4 * Math.abs(exact) + (shown == Math.rint(shown) ? 0 : Math.min(0.005, 0.002 * Math.abs(exact)));
    }
}
