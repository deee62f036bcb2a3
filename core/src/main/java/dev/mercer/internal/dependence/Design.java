package dev.mercer.internal.dependence;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Words;
import dev.mercer.numeric.InputException;
import dev.mercer.table.Column;
import dev.mercer.table.Field;
import dev.mercer.table.Table;
import java.util.List;
import java.util.Optional;

/**
 * How the training table's rows depend on each other. Later tables are taken to be of the same kind.
 *
 * @param group the column that names each row's group
 * @param time the column of times that the user named
 * @param series whether the rows were found to be a series in time
 * @param copies whether most rows may be copies, so that the kernel was learned for new records
 * @param independent whether the user vouched for the rows, so that no dependence was looked for
 * @param unit a column that was found to name units, such as patients, though it was not given as the group
 */
public record Design(
        Optional<Field> group,
        Optional<Field> time,
        boolean series,
        boolean copies,
        boolean independent,
        Optional<String> unit) {
    /** Where more rows than this may be copies, their twins would fool the search: half, less those that are held out. */
    public static final double MOSTLY_COPIES = 0.45;

    /** What the user declared, before anything is looked for. */
    public static Design declared(Optional<Field> group, Optional<Field> time, boolean independent) {
        return new Design(group, time, false, false, independent, Optional.empty());
    }

    public Design withGroup(Field column) {
        return new Design(Optional.of(column), time, series, copies, independent, unit);
    }

    public Design asSeries() {
        return new Design(group, time, true, copies, independent, unit);
    }

    public Design asCopies() {
        return new Design(group, time, series, true, independent, unit);
    }

    public Design withUnit(String column) {
        return new Design(group, time, series, copies, independent, Optional.of(column));
    }

    /** Whether the user's word leaves nothing to look for. */
    public boolean settled() {
        return independent || group.isPresent();
    }

    /** Whether the rows are in time order, so that no sample of them certifies the next. */
    public boolean timed() {
        return series || time.isPresent();
    }

    /** The column of declared groups, if there is one. */
    public Optional<Column> groups(Table rows) {
        return group.map(field -> {
            Table table = rows.withSpare(field.name());
            return table.column(filled(table, field.name()));
        });
    }

    /** The name of a column, once it is known to have no empty cell. */
    public static String filled(Table rows, String name) {
        Column column = rows.column(name);
        for (int row = 0; row < rows.rows(); row++) {
            if (column.missing(row)) {
                throw new InputException(rows.where(row, column.name())
                        + ": the cell is empty, but a group, time or weight is needed for every row; fill it in, or"
                        + " remove the row");
            }
        }
        return column.name();
    }

    /** The rows that have a target. A sentence on the others is added to {@code notes}. */
    public static Table labelled(Table table, String target, List<Note> notes) {
        Column column = table.column(target);
        int[] kept = Indices.where(table.rows(), row -> !column.missing(row));
        if (kept.length == 0) {
            throw new InputException(table.source() + " has no row with a value in " + Names.quoted(column.name())
                    + "; give labelled rows");
        } else if (kept.length == table.rows()) {
            return table;
        }
        notes.add(Note.of("Left out " + Words.rows(table.rows() - kept.length) + " of " + table.source()
                + " with no value in " + Names.quoted(column.name()) + "; the figures are about rows that have one."));
        return table.select(kept);
    }
}
