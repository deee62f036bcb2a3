package dev.mercer.model;

import dev.mercer.internal.dependence.Beyond;
import dev.mercer.internal.dependence.Embargo;
import dev.mercer.internal.dependence.RecordKey;
import dev.mercer.internal.encoding.Encoder;
import dev.mercer.internal.sampling.Splitter.Split;
import dev.mercer.numeric.Workers;
import dev.mercer.table.Table;
import dev.mercer.tuning.Learned;
import dev.mercer.tuning.Learner;
import dev.mercer.tuning.TrainingSet;
import java.util.ArrayList;
import java.util.List;

/**
 * A table that is checked, split and encoded, and ready for a solver. {@link Trainer#fit} is {@code prepare}, then
 * {@link #learn}, then {@link #assemble}. A caller with a solver of its own, or with more rows than one machine holds,
 * replaces the middle step and still gets an ordinary {@link Model}.
 */
public final class Problem {
    private static final int FEW_WHOLE_VALUES = 12;

    private final Settings settings;
    private final Table given;
    private final Learner learner;
    private final Rows rows;
    private final Split split;
    private final Training training;
    private final Separation separation;
    private final List<String> notes = new ArrayList<>();

    Problem(Settings settings, Table given, Beyond beyond) {
        this.settings = settings;
        this.given = given;
        settings.resources.progress().update("Preparing", 0);
        learner = Learners.choose(settings, given.sparse());
        notes.addAll(given.notes());
        separation = Separation.of(settings, Rows.of(settings, given, notes), beyond, notes);
        rows = separation.rows();
        split = separation.split();
        training = new Training(settings, rows, split.kept());
        Workers.checkInterrupted();
        checkHeldOutRows();
        notes.addAll(training.notes());
        noteTheTarget();
    }

    /** Meets now, rather than after a long solve, whatever error the held-out rows would raise. */
    private void checkHeldOutRows() {
        Table heldOut = heldOut();
        if (settings.test.isPresent()) {
            heldOut = Design.labelled(heldOut, rows.target(), new ArrayList<>());
            rows.design().groups(heldOut);
            training.encoder().encode(heldOut);
        }
        training.target().values(heldOut);
    }

    private void noteTheTarget() {
        if (settings.task.isEmpty() && rows.task() == Task.REGRESSION) {
            List<Double> values = new ArrayList<>();
            for (int row = 0; row < training.actual().length && values.size() <= FEW_WHOLE_VALUES; row++) {
                if (!values.contains(training.actual()[row])) {
                    values.add(training.actual()[row]);
                }
            }
            if (values.size() > 2
                    && values.size() <= Math.min(FEW_WHOLE_VALUES, training.actual().length / 5)
                    && values.stream().allMatch(value -> value == Math.rint(value))) {
                notes.add("The target has only " + values.size() + " values, all whole, and is taken for a quantity;"
                        + " if they name classes, give --task classification.");
            }
        }
        if (settings.weight.isPresent()) {
            notes.add("Weights shape the fit alone: the certificate and the coverage count every row equally.");
        }
    }

    Rows rows() {
        return rows;
    }

    Separation separation() {
        return separation;
    }

    Split split() {
        return split;
    }

    /** The encoded training rows: all that a solver may see. */
    public TrainingSet trainingSet() {
        return training.set();
    }

    /** Encodes further rows as the training rows were. */
    public Encoder encoder() {
        return training.encoder();
    }

    /** Encodes further targets as the training rows' were. */
    public Target target() {
        return training.target();
    }

    /** The learner that the settings describe. */
    public Learner learner() {
        return learner;
    }

    /** The rows that will certify the model. Nothing that shapes the model may read them. */
    public Table heldOut() {
        return settings.test.orElseGet(() -> rows.table().select(split.heldOut()));
    }

    /** Runs the {@link #learner} on the {@link #trainingSet}. */
    public Learned learn() {
        return training.learn(learner);
    }

    /** Runs another learner in its place. */
    public Learned learn(Learner other) {
        return training.learn(other);
    }

    /** How the rows were found, or declared, to depend on each other. */
    public Design design() {
        return rows.design();
    }

    /** For a sample of more rows: what keeps from the solve those that belong with the held-out ones. */
    public Embargo fence() {
        return Embargo.around(
                RecordKey.of(rows.observations()),
                heldOut(),
                rows.table().select(separation.whole()),
                separation.series());
    }

    /** Calibrates, certifies and explains a predictor that was fitted on the {@link #trainingSet}. */
    public Model assemble(Learned learned) {
        return assemble(learned, split.kept().length);
    }

    /**
     * As {@link #assemble(Learned)}, for a predictor fitted on {@code trainingRows} rows, of which the training set was a
     * sample. The caller vouches that none was held out. The model cannot recognise its training rows later.
     */
    public Model assemble(Learned learned, long trainingRows) {
        return finish(learned, trainingRows).model();
    }

    Fit finish(Learned learned, long trainingRows) {
        settings.resources.progress().update("Certifying", 0);
        Training.Draft draft = training.draft(learned);
        KnownRows own = rows.known(split.kept(), training.hashes());
        KnownRows known =
                settings.like.map(old -> own.and(Inheritance.choosers(old))).orElse(own);
        List<String> remarks = new ArrayList<>(notes);
        remarks.addAll(learned.notes());
        Judge judge = new Judge(settings, rows, draft, split.kept(), remarks);
        Judge.Verdict verdict;
        if (settings.test.isPresent()) {
            verdict = judge.onTestRows(settings.test.get(), known);
        } else if (separation.account().isPresent()) {
            verdict = judge.onHeldOutRows(heldOut(), separation.account().get());
        } else {
            verdict = judge.onTrainingRows(row -> separation.copies()[row]);
        }
        KnownRows remembered = trainingRows > split.kept().length ? known.forgotten() : known;
        Model model = new Assembly(settings, given, rows, training)
                .model(
                        learned,
                        draft.yardstick(),
                        verdict,
                        remembered.certifiedBy(verdict.fingerprint()),
                        trainingRows);
        settings.resources.progress().update("Certifying", 1);
        return new Fit(model, verdict.certifying());
    }
}
