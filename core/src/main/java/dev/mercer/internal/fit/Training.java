package dev.mercer.internal.fit;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.dependence.Design;
import dev.mercer.internal.dependence.KnownRows;
import dev.mercer.internal.dependence.RowHashes;
import dev.mercer.internal.encoding.Encoded;
import dev.mercer.internal.encoding.Labels;
import dev.mercer.internal.encoding.TableEncoder;
import dev.mercer.internal.encoding.TargetLeakage;
import dev.mercer.internal.predictor.Stack;
import dev.mercer.internal.response.ClassResponse;
import dev.mercer.internal.response.NumericResponse;
import dev.mercer.internal.response.Response;
import dev.mercer.internal.response.WildTargets;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.internal.scoring.Pipeline;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.internal.text.Words;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Points;
import dev.mercer.table.Column;
import dev.mercer.table.Table;
import dev.mercer.tuning.Learned;
import dev.mercer.tuning.Learner;
import dev.mercer.tuning.OutOfSample;
import dev.mercer.tuning.TrainingSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Everything that is learned from a set of training rows. No other row's cells reach it. */
public final class Training {

    /** A text target with more classes than this, and than half its rows, was not meant as classes. */
    private static final int PLAUSIBLE_CLASSES = 20;

    /** A quantity with no more whole values than this may have been meant as classes. */
    private static final int FEW_WHOLE_VALUES = 12;

    /** Unless each value has this many rows on average, the values are few only because the rows are. */
    private static final int ROWS_PER_VALUE = 5;

    private final FitSettings settings;
    private final UsableRows rows;
    private final int[] given;
    private final int[] kept;
    private final TableEncoder encoder;
    private final Response target;
    private final double[] actual;
    private final TrainingSet set;
    private final long[] hashes;
    private final List<Note> notes = new ArrayList<>();

    /** {@code given} are ascending places in {@code rows}. Those whose target is wild are set aside. */
    public Training(FitSettings settings, UsableRows rows, int[] given) {
        this.settings = settings;
        this.rows = rows;
        this.given = given;
        Table table = given.length == rows.table().rows()
                ? rows.table()
                : rows.table().select(given);
        Column answers = table.column(rows.target());
        Response plain = response(answers);
        if (settings.like().isPresent()) {
            encoder = settings.like().get().pipeline().encoder();
        } else {
            Table features = table.only(rows.features());
            FitSettings.Method method = settings.method();
            TableEncoder.Fitted fitted =
                    TableEncoder.fit(features, features.sparse() ? method.sparseScaling() : method.denseScaling());
            encoder = fitted.encoder();
            notes.addAll(Note.ofEach(fitted.notes()));
            notes.addAll(TargetLeakage.notes(features, answers));
        }
        Encoded encoded = encoder.inspect(table);
        double[] values = plain.values(table);
        // A declared range vouches for every target in it.
        if (plain instanceof NumericResponse numbers && numbers.range().isEmpty()) {
            Optional<WildTargets> wild = WildTargets.among(table, rows.target(), values, encoder, encoded.points());
            plain = new NumericResponse(numbers.field(), numbers.range(), wild);
        }
        target = plain;
        noteSurprises(encoded);
        int[] believed = target.believed(values);
        kept = Indices.select(given, believed);
        actual = Indices.select(values, believed);
        if (settings.data().task().isEmpty() && target instanceof NumericResponse numbers) {
            numbers.refuseHiddenClasses(rows.table(), actual);
            noteFewValues();
        }
        hashes = RowHashes.of(encoded.points(), target, values, answers);
        Points points = kept.length == given.length
                ? encoded.points()
                : encoded.points().select(believed);
        set = rows.trainingSet(kept, points, target.matrix(actual));
    }

    /** Wild cells are named wherever they lie. Naming those of held-out rows shapes nothing. */
    private void noteSurprises(Encoded encoded) {
        encoded.surprises().list().stream()
                .filter(surprise -> surprise.kind() != Encoded.Surprise.Kind.WILD_VALUE)
                .forEach(surprise -> notes.add(Note.of(surprise.note())));
        encoder.wildCells(rows.table()).forEach(surprise -> notes.add(Note.of(surprise.note())));
        notes.addAll(target.wildNotes(rows.table()));
    }

    private void noteFewValues() {
        double[] values =
                Arrays.stream(actual).distinct().limit(FEW_WHOLE_VALUES + 1).toArray();
        if (values.length > 2
                && values.length <= Math.min(FEW_WHOLE_VALUES, actual.length / ROWS_PER_VALUE)
                && Arrays.stream(values).allMatch(value -> value == Math.rint(value))) {
            notes.add(Note.of(
                    "The target has only %s values, all whole, and is taken for a quantity; if they name classes, give %s.",
                    values.length, Setting.TASK.is("classification")));
        }
    }

    private Response response(Column answers) {
        if (rows.kind() == Response.Kind.NUMBERS) {
            settings.refuse(Note.of("regression"), Setting.COVERAGE_PER_CLASS);
            return new NumericResponse(answers.field(), settings.guarantee().range());
        }
        settings.refuse(Note.of("a target that holds classes"), Setting.CAP, Setting.RANGE, Setting.EPSILON);
        Labels labels = Labels.classes(answers);
        String count = "the target " + Names.quoted(answers.name()) + " has " + labels.size() + " different values in "
                + Words.rows(answers.rows());
        if (settings.data().task().isEmpty() && labels.size() > Math.max(PLAUSIBLE_CLASSES, answers.rows() / 2)) {
            throw InputException.of(
                    "%s, such as %s; if it is a quantity give %s, and if these are classes %s",
                    count,
                    Names.quoted(labels.get(0)),
                    Setting.TASK.is("regression"),
                    Setting.TASK.is("classification"));
        }
        long bytes = (long) answers.rows() * labels.size() * Double.BYTES;
        if (bytes > settings.resources().memoryBytes()) {
            throw InputException.of(
                    "%s, and as classes they alone need %s MB; give more %s, or %s if it is a quantity",
                    count, bytes >> 20, Setting.MEMORY, Setting.TASK.is("regression"));
        }
        return new ClassResponse(answers.field(), labels);
    }

    public TableEncoder encoder() {
        return encoder;
    }

    public Response target() {
        return target;
    }

    public TrainingSet set() {
        return set;
    }

    /** The targets, as {@link Response#values} has them. */
    double[] actual() {
        return actual;
    }

    /** Meets now, rather than after a long solve, whatever error the held-out rows would raise. */
    public void requireReadable(Table heldOut) {
        Table labelled = heldOut;
        if (settings.guarantee().test().isPresent()) {
            labelled = Design.labelled(heldOut, rows.target(), new ArrayList<>());
            rows.design().groups(labelled);
            encoder.encode(labelled);
        }
        target.values(labelled);
    }

    public UsableRows rows() {
        return rows;
    }

    /** The places in {@link #rows} of all the given rows: those that were set aside shaped the model too. */
    public int[] given() {
        return given;
    }

    /** What a model remembers of these rows, and of any that chose its kernel. */
    public KnownRows known(Pipeline model) {
        boolean same = model.encoder().equals(encoder);
        KnownRows own =
                rows.known(given, same ? hashes : RowHashes.of(rows.table().select(given), model.encoder(), target));
        return settings.like().map(old -> own.and(old.known().choosers())).orElse(own);
    }

    /** The places in {@link UsableRows} of the rows of the {@link #set}. */
    public int[] kept() {
        return kept;
    }

    public List<Note> notes() {
        return notes;
    }

    /** Up to {@code count} of the training rows, in random order. */
    public Table sample(int count) {
        int[] shuffled = Splitter.shuffle(kept.length, settings.seed() + 1);
        return rows.table().select(Indices.select(kept, Arrays.copyOf(shuffled, Math.min(count, kept.length))));
    }

    /** Runs the learner, unless the target is constant and leaves nothing to learn. */
    public Learned learn(Learner learner) {
        boolean constant = Indices.count(actual.length, row -> actual[row] != actual[0]) == 0;

        if (!constant || !(settings.method().mayBeConstant() || set.classes())) {
            Learned learned = learner.learn(set, settings.seed(), settings.resources());
            return recall(learned)
                    .map(recall -> learned.withPredictor(recall.addTo(learned.predictor(), settings.workers())))
                    .orElse(learned);
        }
        int[] all = Indices.range(0, actual.length);
        Stack flat = new Stack(List.of(), List.of(set.targets().get(0, 0)));
        List<String> note = List.of("The target is the same in every training row, so the model is that constant.");
        return new Learned(flat, "constant", new OutOfSample(all, set.targets()), Optional.empty(), note, true);
    }

    /** A model whose make the user chose stays of that make. */
    Optional<Recall> recall(Learned learned) {
        return rows.design().copies() && settings.method().automatic()
                ? Optional.of(new Recall(set, learned.outOfSample())).filter(Recall::helps)
                : Optional.empty();
    }

    /** Learns, and drafts the model. */
    public Draft draft(Learner learner) {
        return Draft.of(settings, this, learn(learner));
    }
}
