package dev.mercer.model;

import dev.mercer.numeric.InputException;
import dev.mercer.table.Column;
import dev.mercer.table.Field;
import dev.mercer.table.Names;
import dev.mercer.table.Sampling;
import dev.mercer.table.Table;
import java.util.List;
import java.util.Optional;

/**
 * How the training table's rows depend on each other. Later tables are taken to be of the same kind.
 *
 * @param group the column that names each row's group
 * @param time the column of times that the user named
 * @param series whether the rows were found to be a series in time
 * @param copies whether equal rows were found to be copies, and so were grouped
 * @param independent whether the user vouched for the rows, so that neither was looked for
 */
public record Design(Optional<Field> group, Optional<Field> time, boolean series, boolean copies, boolean independent) {
    /** Why rows in time order give an estimate. */
    static final String IN_TIME_ORDER = "the rows are in time order, and the past cannot certify the future";

    /** Whether the rows are in time order, so that no sample of them certifies the next. */
    public boolean timed() {
        return series || time.isPresent();
    }

    /** Each row's hash of its group's name; none at all without a group column. */
    long[] groupHashes(Table rows) {
        return group.isEmpty()
                ? new long[0]
                : RowHashes.ofGroups(rows.text(filled(rows, group.get().name())));
    }

    /** The rows with their declared groups, given by {@link #groupHashes}. */
    Sampling grouped(Table rows, long[] groupHashes) {
        Sampling sampling = Sampling.independent(rows.rows());
        return group.isEmpty() ? sampling : sampling.withGroups(Twins.codes(groupHashes));
    }

    /** The name of a column, once it is known to have no empty cell. */
    static String filled(Table rows, String name) {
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
    static Table labelled(Table table, String target, List<String> notes) {
        Column column = table.column(target);
        int[] kept = Scored.where(table.rows(), row -> !column.missing(row));
        if (kept.length == 0) {
            throw new InputException(table.source() + " has no row with a value in " + Names.quoted(column.name())
                    + "; give labelled rows");
        } else if (kept.length == table.rows()) {
            return table;
        }
        notes.add("Left out " + Words.rows(table.rows() - kept.length) + " of " + table.source() + " with no value in "
                + Names.quoted(column.name()) + "; the figures are about rows that have one.");
        return table.select(kept);
    }
}
