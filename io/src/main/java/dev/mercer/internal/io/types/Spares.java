package dev.mercer.internal.io.types;

import dev.mercer.internal.dependence.ColumnNames;
import dev.mercer.internal.io.source.Request;
import dev.mercer.internal.io.source.Row;
import dev.mercer.numeric.InputException;
import dev.mercer.table.Column;
import dev.mercer.table.ColumnType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;

/**
 * The columns that are left out, followed only as long as they may hold times or name units. Dropping a column must not
 * hide how the rows depend on each other. Nothing in these columns is an error or a note.
 */
public final class Spares {
    private final Request silent;
    private final Conventions conventions;
    private final List<ColumnReader> readers = new ArrayList<>();

    public Spares(Request request, char separator) {
        silent = new Request(request.source(), request.settings(), null, List.of(), new HashSet<>());
        conventions = new Conventions(separator);
    }

    public void add(ColumnPlan plan, MissingTokens missing) {
        readers.add(new ColumnReader(plan, silent, missing));
    }

    public void add(Row row) {
        for (int j = 0; j < readers.size(); j++) {
            readers.get(j).add(row);
        }
    }

    public void remove(BitSet rows) {
        readers.forEach(reader -> reader.remove(rows));
    }

    /** Gives up the columns that say nothing of that. An ambiguous one may be of dates once it is settled. */
    public void prune() {
        readers.removeIf(reader -> !isInformative(reader));
    }

    private boolean isInformative(ColumnReader reader) {
        reader.examine(conventions);
        String name = reader.plan().name();
        return !reader.settle(conventions)
                || reader.found() == ColumnType.DATE
                || ColumnNames.suggestsTime(name)
                || ColumnNames.namesUnit(name);
    }

    public List<Column> finish(int[] rowNumbers) {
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
