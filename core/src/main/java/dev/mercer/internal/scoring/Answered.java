package dev.mercer.internal.scoring;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.dependence.Design;
import dev.mercer.internal.dependence.KnownRows;
import dev.mercer.internal.dependence.Observations;
import dev.mercer.internal.dependence.Overlap;
import dev.mercer.internal.dependence.RowHashes;
import dev.mercer.internal.encoding.Encoded;
import dev.mercer.internal.response.Response;
import dev.mercer.internal.sampling.Units;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.internal.uncertainty.Answers;
import dev.mercer.internal.uncertainty.Scored;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Workers;
import dev.mercer.table.Field;
import dev.mercer.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What one model makes of some labelled rows.
 *
 * @param table the rows that have a target
 * @param scored with every row as a unit of its own
 * @param overlap the rows that equal the model's training rows
 * @param reused whether they are the very rows that certified the fit, and so are known to be fair
 * @param notes on how the table was read, and on what was strange about its rows
 */
@SuppressWarnings("ArrayRecordComponent")
public record Answered(
        Table table,
        Encoded encoded,
        Scored scored,
        long[] rowHashes,
        Design design,
        KnownRows known,
        Overlap overlap,
        boolean reused,
        List<Note> notes) {

    public static Answered of(Table given, Pipeline pipeline, Design design, KnownRows known, Workers workers) {
        Response target = pipeline.target();
        String name = target.field().name();
        List<Note> notes = new ArrayList<>(given.remarks());
        Table table = Design.labelled(given, name, notes);
        Encoded encoded = pipeline.encoder().inspect(table, workers);
        Answers answers = pipeline.answer(encoded.points(), workers);
        notes.addAll(Note.ofEach(encoded.notes()));
        double[] actual = target.values(table);
        notes.addAll(target.wildNotes(table));
        long[] hashes = RowHashes.of(encoded.points(), target, actual, table.column(name));
        boolean reused = known.heldOut() == RowHashes.fingerprint(hashes);
        if (reused) {
            notes.add(Note.of(
                    "These are the rows that were held out when the model was fitted, so they are no new evidence."));
        } else if (known.sketches().isEmpty()) {
            notes.add(Note.of(
                    "This model cannot recognise its training rows: a guarantee holds only if these are others."));
        }
        Scored scored = new Scored(answers, actual, Units.ofRows(actual.length));
        Overlap overlap = reused ? Overlap.none(actual.length) : known.overlap(hashes);
        return new Answered(table, encoded, scored, hashes, design, known, overlap, reused, notes);
    }

    /** The same, with the rows in the groups that a column names. */
    public Answered groupedBy(String column) {
        Optional<String> own = design.group().map(Field::name);
        if (own.isPresent() && !Names.key(own.get()).equals(Names.key(column))) {
            throw InputException.of(
                    "the model's group is %s, not %s; leave out %s",
                    Names.quoted(own.get()), Names.quoted(column), Setting.GROUP);
        }
        List<Note> more = new ArrayList<>(notes);
        if (own.isEmpty() && !knowsUnits(column) && !known.sketches().isEmpty()) {
            more.add(Note.of(
                    "A model that was fitted without %s cannot recognise its groups: a guarantee holds only if these"
                            + " are others.",
                    Setting.GROUP));
        }
        Design grouped = design.withGroup(table.withSpare(column).column(column).field());
        return new Answered(
                table, encoded, scored, rowHashes, grouped, known, overlap, reused && own.isPresent(), more);
    }

    /** The same, where rows that match training rows are taken for new unless they are too many for that. */
    public Answered excusingChance() {
        return new Answered(table, encoded, scored, rowHashes, design, known, overlap.vouchedFor(), reused, notes);
    }

    public Answered without(String column) {
        return new Answered(
                table.without(List.of(column)), encoded, scored, rowHashes, design, known, overlap, reused, notes);
    }

    /** How many rows match a training row, or belong to a training group. */
    public int rowsSeen() {
        return design.groups(table)
                .filter(groups -> !reused)
                .map(groups -> overlap.or(new Overlap(known.named(groups), false)))
                .orElse(overlap)
                .count();
    }

    /** Whether these may be copies of training rows that {@link #overlap} misses, as most of those rows' own were. */
    boolean mayBeNearCopies() {
        return !reused && design.copies() && known.matchRate().orElse(1) < Design.MOSTLY_COPIES;
    }

    /** Whether the model remembers which values this column had in training, as those of its units. */
    boolean knowsUnits(String column) {
        return !known.sketches().isEmpty() && design.unit().map(Names::key).equals(Optional.of(Names.key(column)));
    }

    public Response target() {
        return scored.answers().target();
    }

    /** The rows as they were read. */
    public Observations observations(List<String> features) {
        return new Observations(table, features, target().field().name(), target().kind() == Response.Kind.CLASSES);
    }
}
