package dev.mercer.internal.fit;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.dependence.Design;
import dev.mercer.internal.dependence.KnownRows;
import dev.mercer.internal.dependence.RowHashes;
import dev.mercer.internal.encoding.Encoded;
import dev.mercer.internal.encoding.Encoded.Surprise;
import dev.mercer.internal.encoding.Labels;
import dev.mercer.internal.encoding.TableEncoder;
import dev.mercer.internal.encoding.TargetLeakage;
import dev.mercer.internal.predictor.Stack;
import dev.mercer.internal.response.ClassResponse;
import dev.mercer.internal.response.NumericResponse;
import dev.mercer.internal.response.Response;
import dev.mercer.internal.response.WildTargets;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.internal.scoring.Pipeline;
import dev.mercer.internal.search.words.WordLearner;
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
import java.util.OptionalInt;

/**
 * Everything that is learned from a set of training rows. No other row's cells reach it.
 *
 * @param given ascending places in {@code rows}: all of them shaped the model, even if they were set aside
 * @param kept those that make up the {@code set}, since their target is not wild
 * @param actual their targets, as {@link Response#values} has them
 * @param hashes those of the given rows
 */
@SuppressWarnings("ArrayRecordComponent")
public record Training(
        FitSettings settings,
        UsableRows rows,
        int[] given,
        int[] kept,
        TableEncoder encoder,
        Response target,
        double[] actual,
        TrainingSet set,
        long[] hashes,
        List<Note> notes) {

    /** A text target with more classes than this, and than half its rows, was not meant as classes. */
    private static final int PLAUSIBLE_CLASSES = 20;

    /** A quantity with no more whole values than this may have been meant as classes. */
    private static final int FEW_WHOLE_VALUES = 12;

    /** Unless each value has this many rows on average, the values are few only because the rows are. */
    private static final int ROWS_PER_VALUE = 5;

    public static Training of(FitSettings settings, UsableRows rows, int[] given) {
        return of(settings, rows, given, false);
    }

    static Training of(FitSettings settings, UsableRows rows, int[] given, boolean forecast) {
        List<Note> notes = new ArrayList<>();
        Table whole = rows.table();
        Table table = given.length == whole.rows() ? whole : whole.select(given);
        Column answers = table.column(rows.target());
        Response target = response(settings, rows.kind(), answers);
        TableEncoder encoder;
        if (settings.like().isPresent()) {
            encoder = settings.like().get().pipeline().encoder();
            TextRoles.requireReusable(settings, settings.like().get().pipeline(), target);
        } else {
            Table features = table.only(rows.features());
            FitSettings.Method method = settings.method();
            TableEncoder.Fitted fitted = TableEncoder.fit(
                    features,
                    features.sparse() ? method.sparseScaling() : method.denseScaling(),
                    TextRoles.among(settings, table, rows.features(), notes),
                    settings.workers());
            encoder = fitted.encoder();
            notes.addAll(Note.ofEach(fitted.notes()));
            notes.addAll(TargetLeakage.notes(features, answers));
        }
        Encoded encoded = encoder.inspect(table, settings.workers());
        double[] values = target.values(table);
        // A declared range vouches for every target in it.
        if (target instanceof NumericResponse numbers && numbers.range().isEmpty()) {
            Optional<WildTargets> wild = forecast
                    ? WildTargets.inSeries(table, rows.target(), values)
                    : WildTargets.among(table, rows.target(), values, encoder, encoded.points(), settings.workers());
            target = new NumericResponse(numbers.field(), numbers.range(), wild);
        }
        // Wild cells are named wherever they lie. Naming those of held-out rows shapes nothing.
        List<Surprise> surprises = new ArrayList<>(encoded.surprises().list());
        surprises.removeIf(surprise -> surprise.kind() == Surprise.Kind.WILD_VALUE);
        surprises.addAll(encoder.wildCells(rows.table()));
        surprises.forEach(surprise -> notes.add(Note.of(surprise.note())));
        notes.addAll(target.wildNotes(rows.table()));
        int[] believed = target.believed(values);
        int[] kept = Indices.select(given, believed);
        double[] actual = Indices.select(values, believed);
        if (settings.data().task().isEmpty() && target instanceof NumericResponse numbers) {
            numbers.refuseHiddenClasses(rows.table(), actual);
            noteFewValues(actual, notes);
        }
        long[] hashes = RowHashes.of(encoded.points(), target, values, answers);
        Points all = encoded.points();
        TrainingSet set =
                rows.trainingSet(kept, kept.length == given.length ? all : all.select(believed), target.matrix(actual));
        return new Training(settings, rows, given, kept, encoder, target, actual, set, hashes, notes);
    }

    private static void noteFewValues(double[] actual, List<Note> notes) {
        int most = Math.min(FEW_WHOLE_VALUES, actual.length / ROWS_PER_VALUE);
        double[] values = Arrays.stream(actual).distinct().limit(most + 1L).toArray();
        if (values.length > 2 && values.length <= most && Arrays.stream(values).allMatch(y -> y == Math.rint(y))) {
            notes.add(Note.of(
                    "The target has only %s values, all whole, and is taken for a quantity; if they name classes, give %s.",
                    values.length, Setting.TASK.is("classification")));
        }
    }

    private static Response response(FitSettings settings, Response.Kind kind, Column answers) {
        if (kind == Response.Kind.NUMBERS) {
            settings.refuse(Note.of("regression"), Setting.COVERAGE_PER_CLASS);
            return new NumericResponse(answers.field(), settings.guarantee().range());
        }
        settings.refuse(Note.of("a target that holds classes"), Setting.CAP, Setting.RANGE, Setting.EPSILON);
        Labels labels = Labels.classes(answers);
        String count = "the target " + Names.quoted(answers.name()) + " has " + labels.size() + " different values in "
                + Words.rows(answers.rows());
        if (settings.data().task().isEmpty() && labels.size() > Math.max(PLAUSIBLE_CLASSES, answers.rows() / 2)) {
            String example = Names.quoted(labels.get(0));
            throw InputException.of(
                    "%s, such as %s; if it is a quantity give %s, and if these are classes %s",
                    count, example, Setting.TASK.is("regression"), Setting.TASK.is("classification"));
        }
        long bytes = (long) answers.rows() * labels.size() * Double.BYTES;
        if (bytes > settings.resources().memoryBytes()) {
            throw InputException.of(
                    "%s, and as classes they alone need %s MB; give more %s, or %s if it is a quantity",
                    count, bytes >> 20, Setting.MEMORY, Setting.TASK.is("regression"));
        }
        return new ClassResponse(answers.field(), labels);
    }

    /** The code of the class of interest, if there is one. */
    public OptionalInt positive() {
        return Interest.positive(settings, target, actual);
    }

    /** Meets now, rather than after a long solve, whatever error the held-out rows or the class of interest would raise. */
    public void requireReadable(Table heldOut) {
        positive();
        Table labelled = heldOut;
        if (settings.guarantee().test().isPresent()) {
            labelled = Design.labelled(heldOut, rows.target(), new ArrayList<>());
            rows.design().groups(labelled);
            encoder.encode(labelled);
        }
        target.values(labelled);
    }

    /** What a model remembers of these rows, and of any that chose its kernel. */
    @SuppressWarnings("ReferenceEquality") // An equal encoder would only give the same hashes again.
    public KnownRows known(Pipeline model) {
        boolean same = model.encoder() == encoder;
        long[] ofRows = same ? hashes : RowHashes.of(rows.table().select(given), model.encoder(), target);
        Optional<long[]> ofUnits = rows.units().map(column -> RowHashes.ofGroups(column.select(given)));
        KnownRows own = KnownRows.of(ofRows, ofUnits.orElse(new long[0]));
        return settings.like().map(old -> own.and(old.known().choosers())).orElse(own);
    }

    /** Up to {@code count} of the training rows, in random order. */
    public Table sample(int count) {
        int[] drawn = Splitter.draw(kept.length, count, Purpose.EXPLANATION.random(settings.seed()));
        return rows.table().select(Indices.select(kept, drawn));
    }

    /** Runs the learner, unless the target is constant and leaves nothing to learn. */
    public Learned learn(Learner learner) {
        boolean constant = Indices.count(actual.length, row -> actual[row] != actual[0]) == 0;

        if (!constant || !(settings.method().mayBeConstant() || set.classes())) {
            Learner reader = encoder.textInputs().isEmpty() ? learner : new WordLearner(learner, encoder);
            Learned learned = reader.learn(set, settings.seed(), settings.resources());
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
        return Draft.of(this, learn(learner));
    }
}
