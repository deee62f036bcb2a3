package dev.mercer.internal.fit.allrows;

import dev.mercer.certificate.Basis;
import dev.mercer.certificate.Certificate;
import dev.mercer.certificate.Certificate.Guarantee;
import dev.mercer.certificate.Measure;
import dev.mercer.certificate.Outcomes;
import dev.mercer.internal.fit.Draft;
import dev.mercer.internal.fit.FitSettings;
import dev.mercer.internal.fit.Training;
import dev.mercer.internal.fit.UsableRows;
import dev.mercer.internal.response.Response;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Sampling;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.internal.scoring.Pipeline;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Words;
import dev.mercer.internal.uncertainty.Answers;
import dev.mercer.internal.uncertainty.Scored;
import dev.mercer.numeric.Points;
import dev.mercer.solver.Predictor;
import dev.mercer.tuning.Learned;
import dev.mercer.tuning.Learner;
import dev.mercer.tuning.TrainingSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * An ordinary fit on a random part of the rows. It fixes what a bound needs fixed beforehand: the scaling, the kernel,
 * the classes and the cap. The bound then counts only the other rows, though they may train the model too.
 */
final class Pilot {
    private static final double SHARE = 0.5;

    final FitSettings settings;
    final Learner learner;
    final Learned learned;
    final Draft draft;

    /** Every row, encoded as the pilot's: its own {@link #size} rows first, then the others in random order. */
    final TrainingSet all;

    /** The targets of {@link #all}, as {@link Response#values} has them. */
    final double[] actual;

    final int size;
    private final int[] order;

    Pilot(FitSettings settings, UsableRows rows) {
        this.settings = settings;
        learner = settings.method().learner();
        int count = rows.table().rows();
        Splitter.Split split =
                Splitter.split(rows.sampling(), (int) ((1 - SHARE) * count), Purpose.HOLD_OUT.random(settings.seed()));
        size = split.kept().length;
        int[] others = Indices.select(
                split.heldOut(), Splitter.shuffle(count - size, Purpose.PILOT_ORDER.random(settings.seed())));
        order = IntStream.concat(IntStream.of(split.kept()), IntStream.of(others))
                .toArray();
        Training training = Training.of(settings, rows, split.kept());
        actual = Indices.select(training.target().values(rows.table()), order);
        if (training.target().believed(actual).length < count) {
            throw AllRows.refusal(
                    settings, "to learn from every row, but some targets are too far from the rest to be believed");
        }
        Points points = training.encoder().encode(rows.table()).select(order);
        all = rows.trainingSet(order, points, training.target().matrix(actual));
        draft = training.draft(learner);
        learned = draft.learned();
    }

    static Pilot forClasses(FitSettings settings, UsableRows rows) {
        if (rows.kind() != Response.Kind.CLASSES) {
            throw AllRows.refusal(
                    settings, "a target that holds classes, since it bounds a chance of error and no RMSE");
        }
        return new Pilot(settings, rows);
    }

    Response target() {
        return draft.pipeline().target();
    }

    /** The places in {@link #all} of the rows that the bound counts. */
    int[] counted() {
        return Indices.range(size, order.length);
    }

    /**
     * The finished model, with its bound as a mean loss over the counted rows.
     *
     * @param forerunner the same make of model from the pilot's rows alone, whose errors on the others are the estimates
     */
    Draft certified(Learned deployed, Predictor forerunner, Measure.Bounded measure, double meanLoss, String story) {
        int[] counted = counted();
        Points points = all.points().select(counted);
        Pipeline fitted = draft.pipeline();
        Answers answers = new Pipeline(fitted.encoder(), forerunner, target(), fitted.uncertainty())
                .answer(points, settings.workers());
        Sampling sampling = all.sampling().select(counted);
        Scored scored = new Scored(answers, Indices.select(actual, counted), sampling.units());
        double bound = Math.min(1, meanLoss);
        // An error past the cap has loss 1, so the mean loss bounds their share as well.
        Outcomes outcomes = scored.outcomes();
        Optional<Certificate.Share> beyondCap = measure instanceof Measure.CappedRmse capped
                ? Optional.of(new Certificate.Share(outcomes.beyondCap(capped).mean(), bound))
                : Optional.empty();
        Note how = Note.of(
                "%s chose the scaling and the kernel, and %s The estimates are for a model of the first %s alone.",
                Words.rows(size), story, size);
        double observed = outcomes.observed(measure);
        Basis basis = settings.guarantee().basis();
        Optional<Guarantee> proved = Optional.of(new Guarantee(
                measure, observed, measure.figure(bound), settings.delta(), counted.length, false, beyondCap, basis));
        Pipeline pipeline = new Pipeline(fitted.encoder(), deployed.predictor(), target(), fitted.uncertainty());
        Learned told = deployed.withRemarks(List.of(how));
        return new Draft(told, pipeline, draft.yardstick(), scored, Indices.select(order, counted), proved);
    }
}
