package dev.mercer.model;

import dev.mercer.certificate.Basis;
import dev.mercer.certificate.Certificate;
import dev.mercer.internal.dependence.Beyond;
import dev.mercer.internal.dependence.Design;
import dev.mercer.internal.dependence.KnownRows;
import dev.mercer.internal.drift.Sighting;
import dev.mercer.internal.drift.Usual;
import dev.mercer.internal.encoding.TableEncoder;
import dev.mercer.internal.explain.Background;
import dev.mercer.internal.explain.Explainer;
import dev.mercer.internal.fit.Both;
import dev.mercer.internal.fit.Calibrated;
import dev.mercer.internal.fit.Draft;
import dev.mercer.internal.fit.FitSettings;
import dev.mercer.internal.fit.Forecasting;
import dev.mercer.internal.fit.JudgingRows;
import dev.mercer.internal.fit.NewUnits;
import dev.mercer.internal.fit.Refit;
import dev.mercer.internal.fit.Separation;
import dev.mercer.internal.fit.SeriesRows;
import dev.mercer.internal.fit.TableRoom;
import dev.mercer.internal.fit.Training;
import dev.mercer.internal.fit.UsableRows;
import dev.mercer.internal.fit.allrows.AllRows;
import dev.mercer.internal.loops.Backend;
import dev.mercer.internal.response.Response;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.scoring.Pipeline;
import dev.mercer.internal.scoring.Readings;
import dev.mercer.internal.search.Rechecked;
import dev.mercer.internal.store.TableDigest;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.uncertainty.Scored;
import dev.mercer.internal.uncertainty.Yardstick;
import dev.mercer.model.Assessment.Alternative;
import dev.mercer.model.Assessment.Alternative.Population;
import dev.mercer.model.Assessment.CoverageClaim;
import dev.mercer.model.Assessor.Verdict;
import dev.mercer.model.Contents.Explanation;
import dev.mercer.model.Diagnostics.Confusion;
import dev.mercer.model.Diagnostics.Scatter;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import dev.mercer.table.Column;
import dev.mercer.table.Field;
import dev.mercer.table.Table;
import dev.mercer.tuning.Learned;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;

/** One fit of one table. {@link #run} takes its steps in order; a {@link Problem} lets the caller take the middle one. */
final class Fitting {
    private final FitSettings settings;
    private final List<Provenance.Setting> recorded;
    private final Table table;
    private final List<Note> notes;

    Fitting(Settings given, Table table) {
        this(given.resolve(table.sparse()), given.recorded, table, table.remarks());
    }

    private Fitting(FitSettings settings, List<Provenance.Setting> recorded, Table table, List<Note> notes) {
        this.settings = settings;
        this.recorded = recorded;
        this.table = table;
        this.notes = new ArrayList<>(notes);
    }

    Fit run() {
        UsableRows rows = check();
        Optional<SeriesRows> series = SeriesRows.of(settings, rows, notes);
        if (series.isPresent()) {
            return forecast(Forecasting.of(settings, series.get(), notes));
        }
        Separation separation = Refit.allowing(settings, split(rows, Beyond.NOTHING), notes);
        Training training = encode(separation);
        Draft draft = learn(separation, training);
        return Refit.isDue(settings, separation)
                ? refit(separation, training, draft)
                : finish(separation, training, draft, training.given().length);
    }

    private Fit forecast(Forecasting fitted) {
        Training training = fitted.training();
        Calibrated calibrated = fitted.calibrated();
        Verdict verdict = certify(training, calibrated);
        Assessment tried = verdict.assessment().with(Forecast.Trial.of(fitted));
        Judged judged = new Judged(calibrated, new Verdict(tried, verdict.weakest()), TableDigest.of(table));
        return assemble(training, judged, explain(training, calibrated.draft()), training.given().length);
    }

    /** Rows in time have no guarantee to protect, so those that judged the draft then train the model. */
    private Fit refit(Separation separation, Training training, Draft draft) {
        notes.add(Refit.note(separation));
        Judged judged = judge(separation, training, draft);
        Refit all = Refit.of(training, judged.calibrated());
        Judged again = new Judged(all.calibrated(), judged.verdict(), judged.digest());
        return assemble(
                all.training(),
                again,
                explain(all.training(), all.calibrated().draft()),
                all.training().given().length);
    }

    /** Thresholds have no say in an explanation, so the draft is explained while it is judged. */
    Fit finish(Separation separation, Training training, Draft draft, long trainingRows) {
        Both<Judged, Explained> found =
                Both.of(settings.workers(), () -> judge(separation, training, draft), () -> explain(training, draft));
        return assemble(training, found.first(), found.second(), trainingRows);
    }

    /** {@code digest} is that of the table. */
    private record Judged(Calibrated calibrated, Verdict verdict, String digest) {}

    private Judged judge(Separation separation, Training training, Draft draft) {
        Calibrated calibrated = calibrate(separation, training, draft);
        Refit.shortfall(training, calibrated).ifPresent(notes::add);
        return new Judged(calibrated, certify(training, calibrated), TableDigest.of(table));
    }

    UsableRows check() {
        TableRoom.toFit(table);
        settings.resources().progress().update("Preparing", 0);
        if (!holdsOut()) {
            AllRows.check(settings);
        }
        return UsableRows.of(settings, table, notes);
    }

    Separation split(UsableRows rows, Beyond beyond) {
        Separation separation = Separation.of(settings, rows, beyond, notes);
        if (!holdsOut()) {
            AllRows.requireIndependent(settings, separation, notes);
        }
        return separation;
    }

    Training encode(Separation separation) {
        Training training =
                Training.of(settings, separation.rows(), separation.split().kept());
        Workers.checkInterrupted();
        training.requireReadable(separation.heldOut(settings));
        notes.addAll(training.notes());
        if (settings.data().weight().isPresent()) {
            notes.add(
                    Note.of("Weights shape the fit alone: the certificate and the coverage count every row equally."));
        }
        return training;
    }

    private Draft learn(Separation separation, Training training) {
        FitSettings.Method method = settings.method();
        boolean unchecked = method.automatic()
                && method.like().isEmpty()
                && separation.heldOut(settings).rows() == 0;
        return holdsOut()
                ? training.draft(unchecked ? new Rechecked(method.learner()) : method.learner())
                : AllRows.learn(training);
    }

    private Calibrated calibrate(Separation separation, Training training, Draft draft) {
        settings.resources().progress().update("Certifying", 0);
        notes.addAll(draft.learned().remarks());
        KnownRows known = training.known(draft.pipeline());
        return Calibrated.of(
                settings, draft, known, JudgingRows.gather(settings, separation, draft, known, notes), notes);
    }

    private Verdict certify(Training training, Calibrated calibrated) {
        Yardstick yardstick = calibrated.draft().yardstick();
        double level = yardstick.coverage().value();
        Function<Scored, CoverageClaim> coverage = scored ->
                CoverageClaim.of(scored, calibrated.covers(), level, yardstick.delta(), calibrated.eachClass());
        Readings readings = calibrated.readings();
        Verdict verdict = new Assessor(readings, yardstick)
                .assess(
                        coverage,
                        (ranker, cutoff) ->
                                cutoff.fromRows() ? calibrated.decided() : ranker.bound(cutoff, yardstick.delta()),
                        calibrated.judging().seen(),
                        notes);

        Optional<String> unit = training.rows().design().unit();
        Optional<Certificate> proved = calibrated.draft().guarantee().map(guarantee -> guarantee.about(unit));
        Optional<Certificate> ofNewUnits = NewUnits.estimate(training, readings.account());
        Assessment assessment = proved.map(verdict.assessment()::with).orElse(verdict.assessment());
        if (ofNewUnits.isPresent()) {
            assessment = assessment.with(
                    new Alternative(Population.NEW_UNITS, unit, ofNewUnits.get().observed(), ofNewUnits.get()));
        }
        return new Verdict(assessment, verdict.weakest());
    }

    /** {@code sample} has the training rows that it is from. */
    private record Explained(Explanation explanation, Sighting sample) {}

    private Explained explain(Training training, Draft draft) {
        Pipeline pipeline = draft.pipeline();
        OptionalInt positive = draft.yardstick().positive();
        Table rows = training.sample(Background.SAMPLE_ROWS);
        Points points = pipeline.encoder().encode(rows);
        Sighting sample = new Sighting(
                rows, points, pipeline.answer(points, settings.workers()).figures(positive));
        Table fewer = rows.select(Indices.range(0, Math.min(rows.rows(), Explainer.SAMPLE_ROWS)));
        Explainer explainer = new Explainer(pipeline, fewer, settings.workers());
        Points background = Background.of(points, sample.predictions());
        return new Explained(
                Explanation.of(explainer, pipeline.encoder(), training.kept().length, positive, background), sample);
    }

    /** A model that trained on more than the table's rows cannot recognise them later. */
    private Fit assemble(Training training, Judged found, Explained explained, long trainingRows) {
        Calibrated calibrated = found.calibrated();
        Verdict verdict = found.verdict();
        Learned learned = calibrated.draft().learned();
        TableEncoder encoder = calibrated.pipeline().encoder();
        JudgingRows judging = calibrated.judging();
        Design design = training.rows().design();
        OptionalInt positive = calibrated.draft().yardstick().positive();
        int[] weakest = verdict.weakest().rows();
        Table judged = judging.table().select(weakest);
        KnownRows known = calibrated.known().certifiedBy(judging.fair(design) ? judging.fingerprint(weakest) : 0);
        Contents contents = new Contents(
                calibrated.pipeline(),
                table.schema(encoder.inputs(), training.rows().target(), encoder.aliases(table)),
                design,
                learned.method(),
                learned.converged(),
                learned.recipe(),
                calibrated.draft().yardstick(),
                verdict.assessment(),
                trainingRows > training.given().length ? known.forgotten() : known,
                explained.explanation(),
                diagnostics(calibrated.readings().in(verdict.weakest()), judged, encoder.inputs(), positive),
                Optional.of(Usual.of(
                        explained.sample(),
                        judging.table(),
                        judging.readings(),
                        judging.heldOutRows() > 0,
                        calibrated.pipeline(),
                        design,
                        positive)),
                new Provenance(
                        Mercer.version(),
                        Backend.name(),
                        settings.seed(),
                        recorded,
                        table.source(),
                        found.digest(),
                        trainingRows,
                        judging.heldOutRows()));
        settings.resources().progress().update("Certifying", 1);
        return new Fit(new Model(contents), judging.heldOutRows() == 0 ? judged.select(new int[0]) : judged);
    }

    private Diagnostics diagnostics(Scored scored, Table judged, List<Field> inputs, OptionalInt positive) {
        Optional<Column> only = inputs.size() == 1 ? judged.find(inputs.get(0).name()) : Optional.empty();
        Response target = scored.answers().target();
        return target.match(
                numbers -> Scatter.of(scored, only, settings.seed()), classes -> Confusion.of(scored, positive));
    }

    private boolean holdsOut() {
        return settings.guarantee().basis() == Basis.HOLDOUT;
    }

    /** The fit as it stands, to be finished without changing this one. */
    Fitting branch() {
        return new Fitting(settings, recorded, table, notes);
    }
}
