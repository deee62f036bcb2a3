package dev.mercer.model;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.encoding.Encoded;
import dev.mercer.internal.encoding.Encoder;
import dev.mercer.internal.encoding.Giveaways;
import dev.mercer.internal.encoding.Labels;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.predictor.Stack;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Sampling;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.internal.text.Words;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.table.Column;
import dev.mercer.table.Table;
import dev.mercer.tuning.Learned;
import dev.mercer.tuning.Learner;
import dev.mercer.tuning.OutOfSample;
import dev.mercer.tuning.TrainingSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;

/** Everything that is learned from a set of training rows. No other row's cells reach it. */
final class Training {
    private static final int MOST_CALIBRATION_ROWS = 5000;
    private static final int MOST_CALIBRATION_CELLS = 150_000;
    private static final int LEAST_CALIBRATION_ROWS = 500;

    /** A text target with more classes than this, and than half its rows, was not meant as classes. */
    private static final int PLAUSIBLE_CLASSES = 20;

    private final Settings settings;
    private final Rows rows;
    private final int[] kept;
    private final Encoder encoder;
    private final Target target;
    private final double[] actual;
    private final TrainingSet set;
    private final long[] hashes;
    private final List<String> notes = new ArrayList<>();

    /**
     * A pipeline whose thresholds are still to be set, and how it is to be judged.
     *
     * @param outOfSample some training rows, each predicted without its own help
     * @param outOfSampleRows their places in the table of {@link Rows}
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Draft(Pipeline pipeline, Yardstick yardstick, Scored outOfSample, int[] outOfSampleRows) {}

    /** {@code given} are ascending places in {@code rows}. Those whose target is wild are set aside. */
    Training(Settings settings, Rows rows, int[] given) {
        this.settings = settings;
        this.rows = rows;
        Table table = given.length == rows.table().rows()
                ? rows.table()
                : rows.table().select(given);
        Column answers = table.column(rows.target());
        Target plain = new Target(answers.field(), classes(answers), settings.range);
        if (settings.like.isPresent()) {
            encoder = settings.like.get().encoder();
        } else {
            Table features = table.only(rows.features());
            Encoder.Fitted fitted = Encoder.fit(features, Learners.scaling(settings, features.sparse()));
            encoder = fitted.encoder();
            notes.addAll(fitted.notes());
            notes.addAll(Giveaways.notes(features, answers));
        }
        Encoded encoded = encoder.inspect(table);
        double[] values = plain.values(table);
        // A declared range vouches for every target in it.
        target = plain.classes().isPresent() || plain.range().isPresent()
                ? plain
                : new Target(
                        plain.field(),
                        plain.classes(),
                        plain.range(),
                        WildTargets.among(table, rows.target(), values, encoder, encoded.points()));
        noteSurprises(encoded);
        int[] believed = target.believed(values);
        kept = Indices.select(given, believed);
        actual = Indices.select(values, believed);
        if (settings.task.isEmpty()) {
            target.refuseHiddenClasses(rows.table(), actual);
        }
        hashes = RowHashes.of(encoded.points(), target, values, answers);
        set = new TrainingSet(
                kept.length == given.length
                        ? encoded.points()
                        : encoded.points().select(believed),
                target.matrix(actual),
                Indices.select(rows.weights(), kept),
                rows.sampling().select(kept),
                rows.task() == Task.CLASSIFICATION);
    }

    /** Wild cells are named wherever they lie. Naming those of held-out rows shapes nothing. */
    private void noteSurprises(Encoded encoded) {
        encoded.surprises().list().stream()
                .filter(surprise -> surprise.kind() != Encoded.Surprise.Kind.WILD_VALUE)
                .forEach(surprise -> notes.add(surprise.note()));
        encoder.wildCells(rows.table()).forEach(surprise -> notes.add(surprise.note()));
        notes.addAll(target.wildNotes(rows.table()));
    }

    private Optional<Labels> classes(Column answers) {
        if (rows.task() == Task.REGRESSION) {
            Learners.refuse(settings, "regression", "coverage-per-class");
            return Optional.empty();
        }
        Learners.refuse(settings, "a target that holds classes", "cap", "range", "epsilon");
        Labels labels = Labels.classes(answers);
        String count = "the target " + Names.quoted(answers.name()) + " has " + labels.size() + " different values in "
                + Words.rows(answers.rows());
        if (settings.task.isEmpty() && labels.size() > Math.max(PLAUSIBLE_CLASSES, answers.rows() / 2)) {
            throw new InputException(count + ", such as " + Names.quoted(labels.get(0))
                    + "; if it is a quantity give --task regression, and if these are classes --task classification");
        }
        long bytes = (long) answers.rows() * labels.size() * Double.BYTES;
        if (bytes > settings.resources.memoryBytes()) {
            throw new InputException(count + ", and as classes they alone need " + (bytes >> 20)
                    + " MB; give more --memory, or --task regression if it is a quantity");
        }
        return Optional.of(labels);
    }

    Encoder encoder() {
        return encoder;
    }

    Target target() {
        return target;
    }

    TrainingSet set() {
        return set;
    }

    /** The targets, as {@link Target#values} has them. */
    double[] actual() {
        return actual;
    }

    /** The hashes of all the given rows: those that were set aside shaped the model too. */
    long[] hashes() {
        return hashes;
    }

    /** The places in {@link Rows} of the rows of the {@link #set}. */
    int[] kept() {
        return kept;
    }

    List<String> notes() {
        return notes;
    }

    /** Up to {@code count} of the training rows, in random order. */
    Table sample(int count) {
        int[] shuffled = Splitter.shuffle(kept.length, settings.seed + 1);
        return rows.table().select(Indices.select(kept, Arrays.copyOf(shuffled, Math.min(count, kept.length))));
    }

    /** Runs the learner, unless the target is constant and leaves nothing to learn. */
    Learned learn(Learner learner) {
        boolean constant = Indices.count(actual.length, row -> actual[row] != actual[0]) == 0;
        boolean plain = settings.intercept && settings.method != Method.LINEAR && settings.learner.isEmpty();
        if (!constant || !(plain || set.classes())) {
            Learned learned = learner.learn(set, settings.seed, settings.resources);
            return recall(learned)
                    .map(recall ->
                            learned.withPredictor(recall.addTo(learned.predictor(), settings.resources.workers())))
                    .orElse(learned);
        }
        int[] all = Indices.range(0, actual.length);
        return new Learned(
                new Stack(List.of(), List.of(set.targets().get(0, 0))),
                "constant",
                new OutOfSample(all, set.targets()),
                Optional.empty(),
                List.of("The target is the same in every training row, so the model is that constant."),
                true);
    }

    /** A model whose make the user chose stays of that make. */
    private Optional<Recall> recall(Learned learned) {
        return rows.design().copies() && Learners.isAutomatic(settings)
                ? Optional.of(new Recall(set, learned.outOfSample())).filter(Recall::helps)
                : Optional.empty();
    }

    /** Probabilities must suit new records, and any that are recalled. */
    private Calibration calibration(Learned learned, int[] places, Matrix outputs, double[] truth) {
        return recall(learned)
                .map(recall -> CalibrationFit.fit(
                        Matrices.stack(outputs, recall.asRepeats(places, outputs)),
                        DoubleStream.concat(DoubleStream.of(truth), DoubleStream.of(truth))
                                .toArray()))
                .orElseGet(() -> CalibrationFit.fit(outputs, truth));
    }

    /** Fits the probabilities, or the spread, and the cap to the learner's out-of-sample outputs. */
    Draft draft(Learned learned) {
        OutOfSample given = learned.outOfSample();
        int[] usable = Indices.where(
                given.rows().length, row -> Double.isFinite(given.outputs().get(row, 0)));
        if (usable.length == 0) {
            throw new InputException("no training row can be predicted from the others, so the model's error cannot be"
                    + " judged; give more rows, or more groups");
        }
        int most = Math.min(
                MOST_CALIBRATION_ROWS, Math.max(MOST_CALIBRATION_CELLS / target.outputs(), LEAST_CALIBRATION_ROWS));
        int[] chosen = Indices.select(usable, Splitter.sample(usable.length, most, settings.seed + 2));
        int[] places = Indices.select(given.rows(), chosen);
        Matrix outputs = given.outputs().select(chosen);
        Points points = set.points().select(places);
        double[] truth = Indices.select(actual, places);
        double[] predicted = target.answers(outputs);
        Sampling sampling = set.sampling().select(places);

        Uncertainty uncertainty = set.classes()
                ? new Uncertainty.LabelSets(
                        calibration(learned, places, outputs, truth), Collections.nCopies(target.outputs(), 1.0))
                : new Uncertainty.Intervals(
                        SpreadFit.fit(points, predicted, truth, sampling), Double.POSITIVE_INFINITY);
        double squares = 0;
        for (int row = 0; row < truth.length; row++) {
            squares += (truth[row] - predicted[row]) * (truth[row] - predicted[row]);
        }
        double residualScale = set.classes() ? 0 : Math.sqrt(squares / truth.length);
        double guess = target.answers(Matrix.ofRows(set.means()))[0];
        return new Draft(
                new Pipeline(encoder, learned.predictor(), target, uncertainty),
                new Yardstick(
                        settings.delta,
                        settings.coverage,
                        settings.coveragePerClass,
                        residualScale,
                        settings.cap,
                        guess),
                new Scored(Answers.of(target, uncertainty, points, outputs), truth, sampling),
                Indices.select(kept, places));
    }
}
