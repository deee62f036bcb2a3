package dev.mercer.model;

import dev.mercer.numeric.InputException;
import dev.mercer.table.Field;
import dev.mercer.table.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** What it means for a table that its model reuses an old model's kernel. */
final class Inheritance {
    private Inheritance() {}

    /** Marks the rows that must not be held out, since they chose the kernel. It adds to {@code notes}. */
    static boolean[] barred(Model old, Rows rows, List<String> notes) {
        requireSameProblem(old, rows, notes);
        KnownRows choosers = old.contents().knownRows().choosers();
        Target target = new Target(old.target(), old.classes(), Optional.empty());
        boolean[] barred = choosers.seen(RowHashes.of(rows.table(), old.encoder(), target), rows.groupHashes());
        int count = Scored.where(barred.length, row -> barred[row]).length;
        if (count > 0 && !choosers.telling() && rows.design().group().isEmpty()) {
            // Barring rows by their values would leave only the rare ones, which cannot stand for the rest.
            Arrays.fill(barred, true);
            notes.add("The columns have too few values to tell new rows from those that chose the old model's kernel,"
                    + " so none is held out; fit without --like for a guarantee.");
        } else if (count > 0) {
            notes.add(Words.rows(count) + " chose the old model's kernel, so they only train; any held-out rows are"
                    + " drawn from the other " + (barred.length - count)
                    + ", and stand for rows that differ from those.");
        }
        return barred;
    }

    private static void requireSameProblem(Model old, Rows rows, List<String> notes) {
        if (old.task() != rows.task() || !Names.key(old.target().name()).equals(Names.key(rows.target()))) {
            throw new InputException(
                    "--like names a model of " + Names.quoted(old.target().name()) + " ("
                            + old.task().key() + "), but this fit is of " + Names.quoted(rows.target()) + " ("
                            + rows.task().key() + "); fit afresh, without --like");
        }
        for (Field input : old.inputs()) {
            if (!rows.features().contains(rows.table().column(input.name()).name())) {
                throw new InputException("the model that --like names needs column " + Names.quoted(input.name())
                        + " as a feature; keep it one, or fit afresh");
            }
        }
        Names known = new Names(old.schema().header());
        List<String> added = new ArrayList<>(rows.features());
        added.removeIf(name -> known.indexOf(name) != Names.ABSENT);
        if (!added.isEmpty()) {
            notes.add("Left out " + Names.listed(added) + ": the old model's kernel knows no such column.");
        }
    }
}
