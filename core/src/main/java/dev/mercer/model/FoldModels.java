package dev.mercer.model;

import dev.mercer.certificate.Measure;
import dev.mercer.certificate.Outcomes;
import dev.mercer.internal.bounds.FoldBounds;
import dev.mercer.internal.encoding.Encoder;
import dev.mercer.internal.predictor.Committee;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.table.Table;
import dev.mercer.tuning.Learned;
import dev.mercer.tuning.Learner;
import dev.mercer.tuning.OutOfSample;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The cross-validation certificate: a {@link Committee} whose members were each scaled, tuned and fitted without a fold. */
final class FoldModels {
    /** The fewest that can vote. More would shrink each fold and raise the price of joining them. */
    private static final int FOLDS = 3;

    private final List<Encoder> encoders = new ArrayList<>();
    private final List<List<Integer>> classCodes = new ArrayList<>();
    private final List<FoldBounds.Fold> folds = new ArrayList<>();
    private final List<Learned> fits = new ArrayList<>();
    private final Settings settings;
    private final Rows rows;
    private final Target target;
    private final Matrix outOfFold;

    private FoldModels(Settings settings, Rows rows, Training whole) {
        this.settings = settings;
        this.rows = rows;
        target = whole.target();
        outOfFold = new Matrix(rows.table().rows(), target.outputs());
        // This encoder serves the intervals' widths alone. No member reads its columns.
        encoders.add(whole.encoder());
    }

    static AllRows.Certified certify(Settings settings, Rows rows, Training whole, Learner learner) {
        if (rows.table().sparse()) {
            throw AllRows.refusal(settings, "a table of named columns, not a sparse one");
        }
        FoldModels models = new FoldModels(settings, rows, whole);
        Splitter.folds(rows.sampling(), FOLDS, settings.seed).forEach(split -> models.add(split, learner));
        return models.join(whole);
    }

    private void add(Splitter.Split split, Learner learner) {
        Training training = new Training(settings, rows, split.kept());
        Learned learned = training.learn(learner);
        Target own = training.target();
        List<Integer> codes = own.classes()
                .map(labels -> labels.list().stream()
                        .map(target.classes().orElseThrow()::code)
                        .toList())
                .orElse(List.of(0));
        classCodes.add(codes);
        encoders.add(training.encoder());
        fits.add(learned);

        int[] held = split.heldOut();
        Table fold = rows.table().select(held);
        Matrix outputs = learned.predictor().predict(training.encoder().encode(fold), settings.resources.workers());
        for (int row = 0; row < held.length; row++) {
            for (int output = 0; output < codes.size(); output++) {
                outOfFold.set(held[row], codes.get(output), outputs.get(row, output));
            }
        }
        // The bound pays for a loss F times the squared cap, so the cap grows as it would for n/F² rows.
        Measure.Bounded measure = training.draft(learned)
                .yardstick()
                .measure(own, held.length / (FOLDS * FOLDS))
                .orElseThrow(() -> new InputException(
                        "a fold's training rows left no error from which to set a cap; give one with --cap"));
        double[] answers = own.answers(outputs);
        for (int row = 0; row < answers.length && own.classes().isPresent(); row++) {
            answers[row] = codes.get((int) answers[row]);
        }
        folds.add(new FoldBounds.Fold(measure, Outcomes.of(answers, target.values(fold))));
    }

    private AllRows.Certified join(Training whole) {
        JointEncoder joint = JointEncoder.of(encoders);
        List<Committee.Seat> seats = IntStream.range(0, fits.size())
                .mapToObj(fold -> new Committee.Seat(
                        joint.columns().get(fold + 1),
                        classCodes.get(fold),
                        fits.get(fold).predictor()))
                .toList();
        Learned learned = new Learned(
                new Committee(seats, target.outputs(), target.classes().isPresent(), target.range()),
                fits.get(0).method(),
                new OutOfSample(Indices.range(0, whole.kept().length), outOfFold.select(whole.kept())),
                Optional.empty(),
                fits.stream().flatMap(fit -> fit.notes().stream()).distinct().toList(),
                fits.stream().allMatch(Learned::converged));
        Training.Draft draft = whole.draft(learned);
        Uncertainty uncertainty = draft.pipeline().uncertainty() instanceof Uncertainty.Intervals intervals
                ? new Uncertainty.Intervals(joint.adopt(intervals.spread()), intervals.threshold())
                : draft.pipeline().uncertainty();
        Pipeline pipeline = new Pipeline(joint.encoder(), learned.predictor(), target, uncertainty);
        return new AllRows.Certified(
                new Training.Draft(
                        pipeline, draft.yardstick(), draft.outOfSample().with(uncertainty), draft.outOfSampleRows()),
                learned,
                FoldBounds.certifyEnsemble(folds, settings.delta),
                "The model joins " + FOLDS + " models, each built without the third of the rows that certifies it. The"
                        + " estimates are for one of them alone.");
    }
}
