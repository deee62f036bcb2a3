package dev.mercer.internal.fit;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.dependence.Beyond;
import dev.mercer.internal.dependence.KnownRows;
import dev.mercer.internal.dependence.Overlap;
import dev.mercer.internal.dependence.Records;
import dev.mercer.internal.dependence.RowHashes;
import dev.mercer.internal.response.NumericResponse;
import dev.mercer.internal.response.Response;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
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
public record Inheritance(boolean[] seen, boolean[] barred) {
    /** It adds to {@code notes}. */
    static Inheritance of(FitSettings settings, UsableRows rows, List<Note> notes) {
        int size = rows.table().rows();
        if (settings.like().isEmpty()) {
            return new Inheritance(new boolean[size], new boolean[size]);
        }
        FitSettings.Ancestor old = settings.like().get();
        requireSameProblem(old, rows, notes);
        KnownRows choosers = old.known().choosers();
        // Its range is not this fit's concern.
        Response target = old.pipeline()
                .target()
                .match(numbers -> new NumericResponse(numbers.field(), Optional.empty()), classes -> classes);
        Overlap overlap =
                choosers.overlap(RowHashes.of(rows.table(), old.pipeline().encoder(), target));
        Optional<Column> groups = rows.design().groups(rows.table());
        boolean[] barred = new boolean[size];
        if (groups.isPresent()) {
            Overlap named = new Overlap(choosers.named(groups.get()), false);
            barred = named.or(choosers.identifying() ? overlap : overlap.vouchedFor())
                    .seen();
        } else if (!overlap.mayBeChance() || (choosers.matchRate().isEmpty() && choosers.identifying())) {
            // Barring a row that new rows are bound to repeat would leave only the rare ones to stand for the rest.
            Records records = Records.of(rows.observations(), Beyond.NOTHING, settings.workers());
            for (int row = 0; row < size; row++) {
                barred[row] = overlap.seen()[row] && !records.isFrequent(row);
            }
        }
        Inheritance found =
                new Inheritance((settings.data().independent() ? overlap.vouchedFor() : overlap).seen(), barred);
        if (found.free() < size) {
            notes.add(Note.of(Words.rows(size - found.free()) + " chose the old model's kernel, so they only train; any"
                    + " held-out rows are drawn from the other " + found.free()
                    + ", and stand for rows that differ from those."));
        }
        return found;
    }

    /** How many rows may be held out. */
    int free() {
        return Indices.count(barred.length, row -> !barred[row]);
    }

    private static void requireSameProblem(FitSettings.Ancestor old, UsableRows rows, List<Note> notes) {
        Response target = old.pipeline().target();
        if (target.kind() != rows.kind() || !Names.key(target.field().name()).equals(Names.key(rows.target()))) {
            String was =
                    Names.quoted(target.field().name()) + " (" + target.kind().task() + ")";
            String is = Names.quoted(rows.target()) + " (" + rows.kind().task() + ")";
            throw InputException.of(
                    "%s names a model of %s, but this fit is of %s; fit afresh, without %s",
                    Setting.LIKE, was, is, Setting.LIKE);
        }
        for (Field input : old.pipeline().encoder().inputs()) {
            if (!rows.features().contains(rows.table().column(input.name()).name())) {
                throw InputException.of(
                        "the model that %s names needs column %s as a feature; keep it one, or fit afresh",
                        Setting.LIKE, Names.quoted(input.name()));
            }
        }
        Names known = new Names(old.header());
        List<String> added = new ArrayList<>(rows.features());
        added.removeIf(name -> known.indexOf(name) != Names.ABSENT);
        if (!added.isEmpty()) {
            notes.add(Note.of("Left out " + Names.listed(added) + ": the old model's kernel knows no such column."));
        }
    }
}
