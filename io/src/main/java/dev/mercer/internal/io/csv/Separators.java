package dev.mercer.internal.io.csv;

import dev.mercer.internal.io.source.Preview;
import dev.mercer.internal.io.source.Request;
import dev.mercer.internal.io.source.Row;
import dev.mercer.internal.io.types.Cells;
import dev.mercer.numeric.InputException;
import java.io.IOException;
import java.io.StringReader;
import java.util.HashMap;
import java.util.Map;

/** Chooses the separator that splits a file's first lines into the most even rows and the cleanest cells. */
public final class Separators {
    /** In order of preference. A comma comes last, since it also stands in numbers and in text. */
    private static final String CANDIDATES = "\t;|,";

    private static final String EXCEL_HINT = "sep=";
    private static final double WEIGHT_OF_VALUES = 0.5;

    private static final int JUDGED_CELLS = 16;

    private Separators() {}

    /** How a separator splits the lines: its usual row length, the shares of such rows and of numbers and dates, and the count of other cells. */
    private record Split(int width, int rows, double evenRows, double values, int words) {
        double score() {
            return evenRows + WEIGHT_OF_VALUES * values;
        }
    }

    public static char choose(Preview preview, Request request) throws IOException {
        String text = preview.text();
        if (request.settings().separator != null) {
            return request.settings().separator;
        }
        int hinted = EXCEL_HINT.length();
        if (text.startsWith(EXCEL_HINT) && text.length() > hinted && CANDIDATES.indexOf(text.charAt(hinted)) >= 0) {
            return text.charAt(hinted);
        }
        char found = amongCandidates(text);
        return found == '\t' && tabsOnlyAlign(text) ? ' ' : found;
    }

    private static char amongCandidates(String text) throws IOException {
        int[] present = CANDIDATES.chars().filter(c -> text.indexOf(c) >= 0).toArray();
        if (present.length == 1 && firstLineHas(text, present[0])) {
            return (char) present[0];
        }
        char best = ',';
        double bestScore = 0;
        for (int candidate : present) {
            Split split = split(text, (char) candidate);
            if (split.width() > 1 && split.score() > bestScore) {
                best = (char) candidate;
                bestScore = split.score();
            }
        }
        // One column of decimal commas under its name is split by none of them.
        Split unsplit = best == ',' && bestScore > 0 ? split(text, '\t') : null;
        if (unsplit != null && unsplit.width() == 1 && unsplit.values() * unsplit.rows() > unsplit.rows() - 1.5) {
            return unsplit.score() > bestScore || unsplit.values() < 1 ? '\t' : best;
        }
        return bestScore > 0 ? best : isAligned(text) ? ' ' : '\t';
    }

    private static boolean firstLineHas(String text, int separator) {
        int at = text.indexOf(separator);
        return text.lastIndexOf('\n', at) < 0 && text.lastIndexOf('\r', at) < 0;
    }

    /** Whether the lines are columns of numbers with spaces between, and not one column of phrases or dates. */
    private static boolean isAligned(String text) throws IOException {
        Split spaced = split(text, ' ');
        return spaced.width() > 1
                && spaced.evenRows() > 0.75
                && spaced.values() > split(text, ',').values() + 0.25;
    }

    /** Whether tabs are just some of the white space between cells: with the rest, rows are evener or cells cleaner. */
    private static boolean tabsOnlyAlign(String text) throws IOException {
        if (text.indexOf('\t') < 0 || (text.indexOf(' ') < 0 && !text.contains("\t\t"))) {
            return false;
        }
        Split tabbed = split(text, '\t');
        Split spaced = split(text, ' ');
        double gained = (spaced.evenRows() - tabbed.evenRows()) * spaced.rows();
        boolean cleaner = 2 * (tabbed.words() - spaced.words()) > spaced.rows()
                || (spaced.width() > tabbed.width() && text.contains("  "));
        return spaced.evenRows() > 0.9 && (gained > 0.5 || (gained > -0.5 && cleaner));
    }

    private static Split split(String text, char separator) throws IOException {
        Map<Integer, Integer> rowsOfWidth = new HashMap<>();
        Row row = new Row("");
        int rows = 0;
        int usual = 0;
        int cells = 0;
        int values = 0;
        try (CsvRows csv = new CsvRows(new StringReader(text), separator, true, "")) {
            while (csv.next(row)) {
                if (row.extent() > 0 && !row.text(0).startsWith("# ")) {
                    rows++;
                    int alike = rowsOfWidth.merge(row.size(), 1, Integer::sum);
                    usual = alike >= rowsOfWidth.getOrDefault(usual, 0) ? row.size() : usual;
                    for (int cell = 0; cell < Math.min(row.extent(), JUDGED_CELLS); cell++) {
                        cells += row.isEmpty(cell) ? 0 : 1;
                        values += Cells.isValue(row, cell) ? 1 : 0;
                    }
                }
            }
        } catch (InputException misquoted) {
            // The preview may end inside a quoted cell; otherwise the lines not reached count against this separator.
            rows += Math.min(rows + 1, 2);
        }
        return new Split(
                usual,
                rows,
                rowsOfWidth.getOrDefault(usual, 0) / (rows + 1e-9),
                values / (double) Math.max(cells, 1),
                cells - values);
    }
}
