package dev.mercer.model;

import dev.mercer.internal.dependence.Beyond;
import dev.mercer.internal.dependence.Design;
import dev.mercer.internal.dependence.Embargo;
import dev.mercer.internal.fit.Draft;
import dev.mercer.internal.fit.FitSettings;
import dev.mercer.internal.fit.NestedFits;
import dev.mercer.internal.fit.Separation;
import dev.mercer.internal.fit.Training;
import dev.mercer.internal.fit.UsableRows;
import dev.mercer.internal.statistics.LearningCurve;
import dev.mercer.internal.text.Note;
import dev.mercer.table.Encoder;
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

    private final Training training;
    private final Separation separation;

    private final Fitting fitting;

    Problem(Fitting fitting, Beyond beyond) {
        this.fitting = fitting;
        separation = fitting.split(fitting.check(), beyond);
        training = fitting.encode(separation);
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
        return new Target(training.target());
    }

    /** The learner that the settings describe. */
    public Learner learner() {
        return training.settings().method().learner();
    }

    /** The rows that will certify the model. Nothing that shapes the model may read them. */
    public Table heldOut() {
        return separation.heldOut(training.settings());
    }

    /** Runs the {@link #learner} on the {@link #trainingSet}. */
    public Learned learn() {
        return training.learn(learner());
    }

    /** Runs another learner in its place. */
    public Learned learn(Learner other) {
        return training.learn(other);
    }

    /** How the rows were found, or declared, to depend on each other. */
    public Design design() {
        return separation.rows().design();
    }

    /** For a sample of more rows: what keeps from the solve those that belong with the held-out ones. */
    public Embargo embargo() {
        UsableRows rows = separation.rows();
        Table whole = rows.table().select(separation.whole());
        return Embargo.around(rows.observations(), rows.design(), separation.series(), heldOut(), whole);
    }

    /** Calibrates, certifies and explains a predictor that was fitted on the {@link #trainingSet}. */
    public Model assemble(Learned learned) {
        return assemble(learned, training.given().length);
    }

    /**
     * As {@link #assemble(Learned)}, for a predictor fitted on {@code trainingRows} rows, of which the training set was a
     * sample. The caller vouches that none was held out. The model cannot recognise its training rows later.
     */
    public Model assemble(Learned learned, long trainingRows) {
        return fitting.branch()
                .finish(separation, training, Draft.of(training, learned), trainingRows)
                .model();
    }

    Separation separation() {
        return separation;
    }

    Outlook outlook() {
        UsableRows rows = separation.rows();
        FitSettings settings = training.settings();
        NestedFits.Curve found = NestedFits.measure(settings, rows, training.given());
        List<Note> notes = new ArrayList<>(rows.table().remarks());
        if (rows.design().timed()) {
            notes.add(
                    Note.of("No number of rows in time order gives a guarantee: the counts are for independent rows."));
            notes.add(Note.of("The curve is that of an ordinary model, even where a fit would make a forecast."));
        }
        LearningCurve curve = LearningCurve.fit(found.points());
        int size = training.given().length;
        boolean grouped = rows.sampling().grouped();
        return new Outlook(
                found.measure(), found.points(), curve, found.pilot(), size, grouped, settings.delta(), notes);
    }
}
