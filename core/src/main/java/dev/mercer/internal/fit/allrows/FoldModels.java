package dev.mercer.internal.fit.allrows;

import dev.mercer.certificate.Certificate.Guarantee;
import dev.mercer.certificate.Measure;
import dev.mercer.certificate.Outcomes;
import dev.mercer.internal.bounds.FoldBounds;
import dev.mercer.internal.encoding.TableEncoder;
import dev.mercer.internal.fit.Draft;
import dev.mercer.internal.fit.FitSettings;
import dev.mercer.internal.fit.Training;
import dev.mercer.internal.fit.UsableRows;
import dev.mercer.internal.predictor.Committee;
import dev.mercer.internal.predictor.Committee.Seat;
import dev.mercer.internal.response.ClassResponse;
import dev.mercer.internal.response.Response;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.internal.scoring.Pipeline;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.internal.uncertainty.Scored;
import dev.mercer.internal.uncertainty.Uncertainty;
import dev.mercer.numeric.Matrix;
import dev.mercer.table.Table;
import dev.mercer.tuning.Learned;
import dev.mercer.tuning.OutOfSample;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The cross-validation certificate: a {@link Committee} whose members were each scaled, tuned and fitted without a fold. */
final class FoldModels {
    /** The fewest that can vote. More would shrink each fold and raise the price of joining them. */
    private static final int FOLDS = 3;

    private final List<TableEncoder> encoders = new ArrayList<>();
    private final List<List<Integer>> classCodes = new ArrayList<>();
    private final List<FoldBounds.Fold> folds = new ArrayList<>();
    private final List<Learned> fits = new ArrayList<>();
    private final FitSettings settings;
    private final UsableRows rows;
    private final Response target;
    private final Matrix outOfFold;

    private FoldModels(FitSettings settings, UsableRows rows, Training whole) {
        this.settings = settings;
        this.rows = rows;
        target = whole.target();
        outOfFold = new Matrix(rows.table().rows(), target.outputs());
        // This encoder serves the intervals' widths alone. No member reads its columns.
        encoders.add(whole.encoder());
    }

    static Draft certify(FitSettings settings, UsableRows rows, Training whole) {
        if (rows.table().sparse()) {
            throw AllRows.refusal(settings, "a table of named columns, not a sparse one");
        }
        FoldModels models = new FoldModels(settings, rows, whole);
        Splitter.folds(rows.sampling(), FOLDS, Purpose.FOLDS.random(settings.seed()))
                .forEach(models::add);
        return models.join(whole);
    }

    private void add(Splitter.Split split) {
        Training training = Training.of(settings, rows, split.kept());
        Draft draft = training.draft(settings.method().learner());
        Learned learned = draft.learned();
        Response own = training.target();
        List<Integer> codes = own.match(
                numbers -> List.of(0),
                classes -> classes.labels().list().stream()
                        .map(((ClassResponse) target).labels()::code)
                        .toList());
        classCodes.add(codes);
        encoders.add(training.encoder());
        fits.add(learned);

        int[] held = split.heldOut();
        Table fold = rows.table().select(held);
        Matrix outputs = learned.predictor().predict(training.encoder().encode(fold), settings.workers());
        for (int row = 0; row < held.length; row++) {
            for (int output = 0; output < codes.size(); output++) {
                outOfFold.set(held[row], codes.get(output), outputs.get(row, output));
            }
        }
        // The bound pays for a loss F times the squared cap, so the cap grows as it would for n/F² rows.
        Note noCap =
                Note.of("a fold's training rows left no error from which to set a cap; give one with %s", Setting.CAP);
        Measure.Bounded measure = draft.measure(held.length / (FOLDS * FOLDS), noCap);
        double[] answers = own.answers(outputs);
        for (int row = 0; row < answers.length && training.set().classes(); row++) {
            answers[row] = codes.get((int) answers[row]);
        }
        folds.add(new FoldBounds.Fold(measure, Outcomes.of(answers, target.values(fold))));
    }

    private Draft join(Training whole) {
        JointEncoder joint = JointEncoder.of(encoders);
        List<Seat> seats = new ArrayList<>();
        for (int fold = 0; fold < fits.size(); fold++) {
            List<Integer> columns = joint.columns().get(fold + 1);
            seats.add(new Seat(columns, classCodes.get(fold), fits.get(fold).predictor()));
        }
        Committee committee = target.match(
                numbers -> new Committee(seats, 1, false, numbers.range()),
                classes -> new Committee(seats, classes.outputs(), true, Optional.empty()));
        OutOfSample unseen = new OutOfSample(Indices.range(0, whole.kept().length), outOfFold.select(whole.kept()));
        boolean converged = fits.stream().allMatch(Learned::converged);
        List<Note> notes =
                fits.stream().flatMap(fit -> fit.remarks().stream()).distinct().toList();
        Learned learned = new Learned(committee, fits.get(0).method(), unseen, Optional.empty(), converged, notes);
        Draft draft = Draft.of(whole, learned);
        Uncertainty uncertainty = draft.pipeline().uncertainty() instanceof Uncertainty.Intervals intervals
                ? joint.adopt(intervals)
                : draft.pipeline().uncertainty();
        Pipeline pipeline = new Pipeline(joint.encoder(), learned.predictor(), target, uncertainty);
        Note how = Note.of(
                "The model joins %s models, each built without the third of the rows that certifies it. The"
                        + " estimates are for one of them alone.",
                FOLDS);
        Scored scored = draft.outOfSample().with(uncertainty);
        Optional<Guarantee> proved = Optional.of(FoldBounds.certifyEnsemble(folds, settings.delta()));
        Learned told = learned.withRemarks(List.of(how));
        return new Draft(told, pipeline, draft.yardstick(), scored, draft.outOfSampleRows(), proved);
    }
}
