package dev.mercer.internal.fit;

import dev.mercer.certificate.Basis;
import dev.mercer.certificate.Certificate;
import dev.mercer.certificate.Measure;
import dev.mercer.internal.encoding.TableEncoder;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.response.Response;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Sampling;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.internal.scoring.Pipeline;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.trees.Leaves;
import dev.mercer.internal.uncertainty.Answers;
import dev.mercer.internal.uncertainty.Calibration;
import dev.mercer.internal.uncertainty.CalibrationFit;
import dev.mercer.internal.uncertainty.MarginsFit;
import dev.mercer.internal.uncertainty.NoveltyFit;
import dev.mercer.internal.uncertainty.Scored;
import dev.mercer.internal.uncertainty.Uncertainty;
import dev.mercer.internal.uncertainty.Yardstick;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.tuning.Learned;
import dev.mercer.tuning.OutOfSample;
import java.util.Collections;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A pipeline whose thresholds are still to be set, and how it is to be judged.
 *
 * @param outOfSample some training rows, each predicted without its own help
 * @param outOfSampleRows their places in the table of {@link UsableRows}
 * @param guarantee one that the way of learning has proved already, with no rows held out
 */
@SuppressWarnings("ArrayRecordComponent")
public record Draft(
        Learned learned,
        Pipeline pipeline,
        Yardstick yardstick,
        Scored outOfSample,
        int[] outOfSampleRows,
        Optional<Certificate.Guarantee> guarantee) {
    /** Enough to fit a few slopes or a spread. */
    private static final int MOST_ROWS = 5000;

    /** With many classes it takes fewer rows, so that the time stays bounded, but never fewer than the least. */
    private static final int MOST_CELLS = 150_000;

    private static final int LEAST_ROWS = 500;

    /** Fits the probabilities, or the intervals' margins, and the cap to the learner's out-of-sample outputs. */
    public static Draft of(Training training, Learned learned) {
        FitSettings settings = training.settings();
        Response target = training.target();
        int[] chosen = sample(learned.outOfSample(), settings.seed());
        int[] places = Indices.select(learned.outOfSample().rows(), chosen);
        Matrix outputs = learned.outOfSample().outputs().select(chosen);
        double[] truth = Indices.select(training.actual(), places);
        double scale = target.match(numbers -> rootMeanSquare(truth, target.answers(outputs)), classes -> 0.0);
        Sampling sampling = training.set().sampling().select(places);

        Answers answers = target.match(
                numbers -> new MarginsFit(
                                training.set().points().select(places),
                                truth,
                                sampling,
                                novelty(training, learned, scale).select(places))
                        .fit(
                                numbers,
                                outputs,
                                training.actual(),
                                settings.method().automatic() && holdsOut(settings)),
                classes -> Answers.Labelled.of(
                        classes,
                        new Uncertainty.LabelSets(
                                calibration(learned, training.recall(learned), places, outputs, truth),
                                Collections.nCopies(classes.outputs(), 1.0),
                                Optional.empty()),
                        outputs));
        FitSettings.Guarantee asked = settings.guarantee();
        double guess = target.answers(Matrix.ofRows(training.set().means()))[0];
        Yardstick yardstick = new Yardstick(
                asked.delta(),
                asked.coverage(),
                asked.coveragePerClass(),
                scale,
                asked.cap(),
                guess,
                training.positive());
        Pipeline pipeline = new Pipeline(training.encoder(), learned.predictor(), target, answers.uncertainty());
        Scored scored = new Scored(answers, truth, sampling.units());
        return new Draft(
                learned, pipeline, yardstick, scored, Indices.select(training.kept(), places), Optional.empty());
    }

    /** The other certificates are about a function as it was learned, on points that need not be the training set's. */
    private static boolean holdsOut(FitSettings settings) {
        return settings.guarantee().basis() == Basis.HOLDOUT;
    }

    private static NoveltyFit.Fitted novelty(Training training, Learned learned, double error) {
        FitSettings settings = training.settings();
        TableEncoder encoder = training.encoder();
        Optional<String> named = training.rows().design().unit();
        OptionalInt unit = IntStream.range(0, named.isEmpty() ? 0 : encoder.columns())
                .filter(column ->
                        encoder.inputs().get(encoder.inputOf(column)).name().equals(named.get()))
                .findFirst();
        return holdsOut(settings)
                ? new NoveltyFit(training.set(), learned, error, unit, settings.workers()).fit(settings.seed())
                : NoveltyFit.Fitted.none(training.set().rows());
    }

    private static int[] sample(OutOfSample given, long seed) {
        int[] usable = Indices.where(
                given.rows().length, row -> Double.isFinite(given.outputs().get(row, 0)));
        if (usable.length == 0) {
            throw new InputException("no training row can be predicted from the others, so the model's error cannot be"
                    + " judged; give more rows, or more groups");
        }
        int most = Math.min(MOST_ROWS, Math.max(MOST_CELLS / given.outputs().columns(), LEAST_ROWS));
        return Splitter.sample(usable, most, Purpose.CALIBRATION.random(seed));
    }

    /** Probabilities must suit new records, and any that are recalled. */
    private static Calibration calibration(
            Learned learned, Optional<Recall> recall, int[] places, Matrix outputs, double[] truth) {
        Matrix scores = recall.isEmpty()
                ? outputs
                : Matrices.stack(outputs, recall.get().asRepeats(places, outputs));
        double[] labels = recall.isEmpty()
                ? truth
                : DoubleStream.concat(DoubleStream.of(truth), DoubleStream.of(truth))
                        .toArray();
        boolean pooled = learned.recipe().stream()
                .flatMap(recipe -> recipe.members().stream())
                .anyMatch(member -> member.kernel() instanceof Leaves);
        return pooled ? CalibrationFit.fitChances(scores, labels) : CalibrationFit.fit(scores, labels);
    }

    private static double rootMeanSquare(double[] truth, double[] predicted) {
        return Math.sqrt(
                Matrix.ofColumn(truth).minus(Matrix.ofColumn(predicted)).squaredNorm() / truth.length);
    }

    /** What a guarantee from this many independent units would bound; {@code otherwise} says why there is none. */
    public Measure.Bounded measure(int units, Note otherwise) {
        return yardstick.measure(pipeline.target(), units).orElseThrow(() -> new InputException(otherwise));
    }
}
