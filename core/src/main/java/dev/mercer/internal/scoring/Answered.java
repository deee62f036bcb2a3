package dev.mercer.internal.scoring;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.dependence.Beyond;
import dev.mercer.internal.dependence.Design;
import dev.mercer.internal.dependence.KnownRows;
import dev.mercer.internal.dependence.Observations;
import dev.mercer.internal.dependence.Overlap;
import dev.mercer.internal.dependence.Records;
import dev.mercer.internal.dependence.RowHashes;
import dev.mercer.internal.dependence.Scenario;
import dev.mercer.internal.encoding.Encoded;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.response.ClassResponse;
import dev.mercer.internal.response.Response;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Partition;
import dev.mercer.internal.sampling.Units;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.internal.uncertainty.Answers;
import dev.mercer.internal.uncertainty.Scored;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Workers;
import dev.mercer.table.Column;
import dev.mercer.table.Field;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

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

    /**
     * Rows whose targets are unknown. Each gets the same {@code guess}, so that repeats are found as among labelled rows.
     *
     * @param distinct whether rows of this population hardly ever have the same features
     */
    public static Answered ofInputs(
            Table given, Pipeline pipeline, Design design, double guess, boolean distinct, Workers workers) {
        String name = pipeline.target().field().name();
        Column filler = pipeline.target()
                .match(
                        numbers -> NumberColumn.of(name, Matrices.filled(given.rows(), guess)),
                        classes -> new TextColumn(
                                name, List.of(classes.labels().get((int) guess)), new int[given.rows()]));
        Table table = (given.find(name).isPresent() ? given.without(List.of(name)) : given).with(filler);
        KnownRows none = new KnownRows(List.of(), 0, distinct, OptionalDouble.of(0));
        Answered filled = of(table, pipeline, design, none, workers);
        List<Note> notes = Stream.concat(given.remarks().stream(), Note.ofEach(filled.encoded.notes()).stream())
                .toList();
        return new Answered(
                table, filled.encoded, filled.scored, filled.rowHashes, design, none, filled.overlap, false, notes);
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

    /** The same, for a tool that gave these probabilities of the classes. */
    public Answered withChances(Matrix chances, List<Note> onThem) {
        ClassResponse classes = (ClassResponse) target();
        Answers answers =
                new Answers.Labelled(classes, scored.answers().uncertainty(), classes.answers(chances), chances);
        List<Note> more = Stream.concat(notes.stream(), onThem.stream()).toList();
        return new Answered(
                table,
                encoded,
                new Scored(answers, scored.actual(), scored.units()),
                rowHashes,
                design,
                known,
                overlap,
                reused,
                more);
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

    /**
     * Whether most rows have the same few features, which a model that can tell its rows apart did not learn from. Unless their
     * targets agree too, they are no copies of each other: the inputs have died.
     *
     * @param labelled whether the targets are real
     */
    public boolean collapsed(List<String> features, boolean labelled, Workers workers) {
        int distinct = Partition.of(RowHashes.ofFeatures(encoded.points())).count();
        if (!known.identifying()
                || table.rows() < Scenario.LEAST_UNITS * distinct
                || (labelled && Partition.of(rowHashes).count() == distinct)) {
            return false;
        }
        Records records = Records.of(observations(features), Beyond.NOTHING, workers);
        return 2 * Indices.count(table.rows(), records::isFrequent) > table.rows();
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
