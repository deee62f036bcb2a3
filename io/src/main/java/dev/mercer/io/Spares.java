package dev.mercer.io;

import dev.mercer.numeric.InputException;
import dev.mercer.table.Column;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;

/**
 * The columns that are left out, followed only as long as the rows look sorted by them. Dropping a date must not hide
 * that the rows are a series in time. Nothing in these columns is an error or a note.
 */
final class Spares {
    private final Request silent;
    private final Conventions conventions;
    private List<ColumnReader> readers = new ArrayList<>();

    Spares(Request request, char separator) {
        silent = new Request(request.source(), request.settings(), null, List.of(), new HashSet<>());
        conventions = new Conventions(separator);
    }

    void add(ColumnPlan plan, MissingTokens missing) {
        readers.add(new ColumnReader(plan, silent, missing));
    }

    void add(Row row) {
        for (int j = 0; j < readers.size(); j++) {
            readers.get(j).add(row);
        }
    }

    /** Gives up the columns that are text, or out of order. An ambiguous one may be in order once it is settled. */
    void prune() {
        List<ColumnReader> sorted = new ArrayList<>();
        for (ColumnReader reader : readers) {
            reader.examine(conventions);
            if (!reader.settle(conventions) || isSorted(reader.draft())) {
                sorted.add(reader);
            }
        }
        readers = sorted;
    }

    private static boolean isSorted(double[] values) {
        boolean rises = false;
        boolean falls = false;
        double previous = Double.NaN;
        for (double value : values) {
            rises |= value > previous;
            falls |= value < previous;
            previous = Double.isNaN(value) ? previous : value;
        }
        return values.length > 0 && !(rises && falls);
    }

    List<Column> finish(int[] rowNumbers) {
        prune();
        List<Column> columns = new ArrayList<>();
        for (ColumnReader reader : readers) {
            try {
                columns.add(reader.finish(conventions, rowNumbers));
            } catch (InputException unreadable) {
                // This may be the very reason why it was left out.
            }
        }
        return columns;
    }
}
