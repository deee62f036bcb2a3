package dev.mercer.model;

import dev.mercer.numeric.Workers;
import dev.mercer.table.Encoder;
import dev.mercer.table.Splitter.Split;
import dev.mercer.table.Table;
import dev.mercer.tuning.Learned;
import dev.mercer.tuning.Learner;
import dev.mercer.tuning.TrainingSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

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
    private final Twins twins;
    private final RowSketch sketch;
    private final KnownRows choosers;
    private final List<String> notes = new ArrayList<>();

    Problem(Settings settings, Table given) {
        this.settings = settings;
        this.given = given;
        settings.resources.progress().update("Preparing", 0);
        learner = Learners.choose(settings, given.sparse());
        notes.addAll(given.notes());
        Rows found = asSeriesIfPlain(Rows.of(settings, given, notes));
        choosers =
                settings.like.map(old -> old.contents().knownRows().choosers()).orElse(KnownRows.NONE);
        boolean[] barred =
                settings.like.isPresent() ? Inheritance.barred(settings.like.get(), found, notes) : new boolean[0];

        Split first = Division.split(settings, found.sampling(), barred);
        Training trial = new Training(settings, found, first.kept());
        Twins counted = Twins.among(trial.hashes(), trial.set().points(), trial.actual());
        twins = settings.independent ? counted.vouchedFor() : counted;
        if (!found.sampling().grouped() && twins.areCopies()) {
            rows = found.asCopies(RowHashes.of(found.table(), trial.encoder(), trial.target()));
            notes.add("Most rows have an exact copy, so copies stay on one side of every split and count once in the"
                    + " certificate; if they are separate observations, give --independent.");
            split = Division.split(settings, rows.sampling(), barred);
            training = new Training(settings, rows, split.kept());
        } else {
            rows = found;
            split = first;
            training = trial;
        }
        Workers.checkInterrupted();
        sketch = sketch();
        checkHeldOutRows();
        notes.addAll(training.notes());
        noteTheTarget();
    }

    private Rows asSeriesIfPlain(Rows found) {
        Optional<Series> series = settings.independent
                        || found.sampling().timed()
                        || found.sampling().grouped()
                ? Optional.empty()
                : Series.find(found.table(), found.target(), found.task());
        if (series.isEmpty()) {
            return found;
        }
        boolean holdsOut =
                Division.heldOutGroups(settings, found.sampling(), found.table().rows()) > 0;
        String consequence = holdsOut
                ? " So the latest rows are held out, and every figure is an estimate; --holdout 0 trains on them too."
                : settings.test.isPresent()
                        ? " So every figure is an estimate."
                        : " The estimates are for filling gaps: forecasts will be worse, and --time measures those.";
        notes.add(series.get().sentence() + consequence + " If the rows are independent, give --independent.");
        return found.asSeries(series.get(), holdsOut);
    }

    private RowSketch sketch() {
        long[] groups = new long
                [rows.groupHashes().length == 0 ? 0 : training.set().sampling().groups()];
        for (int row = 0; row < training.kept().length && groups.length > 0; row++) {
            groups[training.set().sampling().group(row)] = rows.groupHashes()[training.kept()[row]];
        }
        RowSketch known = RowSketch.withRoomFor(training.givenHashes().length + groups.length);
        known.addAll(training.givenHashes());
        known.addAll(groups);
        return known;
    }

    /** Meets now, rather than after a long solve, whatever error the held-out rows would raise. */
    private void checkHeldOutRows() {
        Table heldOut = heldOut();
        if (settings.test.isPresent()) {
            heldOut = Design.labelled(heldOut, rows.target(), new ArrayList<>());
            rows.design().groupHashes(heldOut);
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

    /** For a sample of {@code allRows} rows, of which {@code share} have an exact twin: whether the twins are copies. */
    public boolean areCopies(double share, long allRows) {
        return rows.design().copies()
                || (!settings.independent
                        && Twins.inWhole(share, allRows, training.set().points(), training.actual())
                                .areCopies());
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
        settings.resources.progress().update("Certifying", 0);
        Training.Draft draft = training.draft(learned);
        List<RowSketch> sketches = new ArrayList<>(List.of(sketch));
        sketches.addAll(choosers.sketches());
        List<String> remarks = new ArrayList<>(notes);
        remarks.addAll(learned.notes());
        Judge judge = new Judge(settings, rows, draft, remarks);
        Judge.Verdict verdict;
        if (settings.test.isPresent()) {
            verdict = judge.onTestRows(settings.test.get(), new KnownRows(sketches, 0, twins.telling()), twins);
        } else if (split.heldOut().length > 0) {
            verdict = judge.onHeldOutRows(split.heldOut(), sketch);
        } else {
            verdict = judge.onTrainingRows();
        }
        KnownRows known = new KnownRows(
                trainingRows > split.kept().length ? List.of() : sketches, verdict.fingerprint(), twins.telling());
        Model model = new Assembly(settings, given, rows, training)
                .model(learned, draft.yardstick(), verdict, known, trainingRows);
        settings.resources.progress().update("Certifying", 1);
        return model;
    }
}
