package dev.mercer.model;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.dependence.Beyond;
import dev.mercer.internal.dependence.Overlap;
import dev.mercer.internal.dependence.Records;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.text.Words;
import dev.mercer.numeric.InputException;
import dev.mercer.table.Column;
import dev.mercer.table.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What it means for a table that its model reuses an old model's kernel.
 *
 * @param seen the rows that match those that chose the kernel
 * @param barred those of them that surely did choose it, and so are never held out
 */
@SuppressWarnings("ArrayRecordComponent")
record Inheritance(boolean[] seen, boolean[] barred) {
    /** It adds to {@code notes}. */
    static Inheritance of(Settings settings, Rows rows, List<String> notes) {
        int size = rows.table().rows();
        if (settings.like.isEmpty()) {
            return new Inheritance(new boolean[size], new boolean[size]);
        }
        Model old = settings.like.get();
        requireSameProblem(old, rows, notes);
        KnownRows choosers = choosers(old);
        Target target = new Target(old.target(), old.classes(), Optional.empty());
        Overlap overlap = choosers.overlap(RowHashes.of(rows.table(), old.encoder(), target));
        Optional<Column> groups = rows.design().groups(rows.table());
        boolean[] barred = new boolean[size];
        if (groups.isPresent()) {
            Overlap named = new Overlap(choosers.named(groups.get()), false);
            barred = named.or(choosers.telling() ? overlap : overlap.vouchedFor())
                    .seen();
        } else if (!overlap.mayBeChance() || (choosers.matchRate().isEmpty() && choosers.telling())) {
            // Barring a row that new rows are bound to repeat would leave only the rare ones to stand for the rest.
            Records records = Records.of(rows.observations(), Beyond.NOTHING);
            for (int row = 0; row < size; row++) {
                barred[row] = overlap.seen()[row] && !records.isFrequent(row);
            }
        }
        Inheritance found = new Inheritance((settings.independent ? overlap.vouchedFor() : overlap).seen(), barred);
        if (found.free() < size) {
            notes.add(Words.rows(size - found.free()) + " chose the old model's kernel, so they only train; any"
                    + " held-out rows are drawn from the other " + found.free()
                    + ", and stand for rows that differ from those.");
        }
        return found;
    }

    static KnownRows choosers(Model old) {
        return old.contents().knownRows().choosers();
    }

    /** How many rows may be held out. */
    int free() {
        return Indices.count(barred.length, row -> !barred[row]);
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
