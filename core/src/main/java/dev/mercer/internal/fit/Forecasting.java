package dev.mercer.internal.fit;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.dependence.Account;
import dev.mercer.internal.dependence.KnownRows;
import dev.mercer.internal.encoding.TableEncoder;
import dev.mercer.internal.fit.SeriesTraining.Learnt;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.response.NumericResponse;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Units;
import dev.mercer.internal.scoring.Pipeline;
import dev.mercer.internal.scoring.Readings;
import dev.mercer.internal.search.series.Backtest;
import dev.mercer.internal.search.series.Backtest.Tried;
import dev.mercer.internal.search.series.ColumnEffects;
import dev.mercer.internal.search.series.Follower;
import dev.mercer.internal.search.series.History;
import dev.mercer.internal.series.Blend;
import dev.mercer.internal.series.Fan;
import dev.mercer.internal.series.Forecaster;
import dev.mercer.internal.series.Origins;
import dev.mercer.internal.series.Track;
import dev.mercer.internal.series.Widening;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.internal.text.Words;
import dev.mercer.internal.uncertainty.Scored;
import dev.mercer.internal.uncertainty.Uncertainty;
import dev.mercer.internal.uncertainty.Yardstick;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Workers;
import dev.mercer.table.Field;
import dev.mercer.table.Table;
import dev.mercer.tuning.Learned;
import dev.mercer.tuning.OutOfSample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * The steps of a forecast. It is learned twice: from the earlier rows, to be tried on the later ones, and from all.
 *
 * @param origins those of the forecasts that judge it, in the order of the judging rows under their plainest reading
 */
public record Forecasting(Training training, Calibrated calibrated, Origins origins) {
    /** The model, with a widening for each series and, in a panel, for a new one. */
    private record Final(
            Forecaster forecaster, List<Widening> widenings, Optional<Learned> effects, List<Note> notes) {}

    /** It adds to {@code notes}. */
    public static Forecasting of(FitSettings settings, SeriesRows series, List<Note> notes) {
        SeriesTraining all = SeriesTraining.of(settings, series, series.split().kept());
        Training training = all.training();
        Separation separation = separation(series);
        training.requireReadable(separation.heldOut(settings));
        notes.addAll(training.notes());
        settings.resources().progress().update("Forecasting", 0);
        Backtest backtest = Backtest.plan(all.histories(), horizon(settings, all));
        // A learner takes all the workers, and plans for all the memory.
        Both<Final, List<Tried>> found = Both.of(
                all.others().isEmpty() ? settings.workers() : Workers.inline(),
                () -> finish(all),
                () -> tryOut(settings.quiet(), series, backtest));
        Final model = found.first();
        notes.addAll(model.notes);
        List<Tried> tried = found.second();
        if (tried.isEmpty()) {
            throw InputException.of(
                    "no series goes on past the backtests' origins, so no forecast can be tried; leave out %s, or fit an ordinary model with %s",
                    Setting.GROUP, Setting.METHOD.is("ridge"));
        }
        Draft draft = draft(all, model, backtest, tried);
        KnownRows known = training.known(draft.pipeline());
        if (separation.account().isPresent() || settings.guarantee().test().isPresent()) {
            JudgingRows judging = JudgingRows.gather(settings, separation, draft, known, notes);
            notes.add(Note.of(
                    "The model has not seen the held-out rows. To forecast beyond them, fit on all rows, without %s.",
                    separation.account().isPresent() ? Setting.HOLDOUT : Setting.TEST));
            Table judged =
                    judging.table().select(judging.readings().scenarios().get(0).rows());
            Origins origins =
                    Origins.of(model.forecaster, draft.pipeline().encoder().encode(judged));
            return new Forecasting(training, calibrated(draft, known, judging), origins);
        }
        Readings readings = new Readings(draft.outOfSample(), inTime(tried.size()));
        Table table = series.rows().table().select(draft.outOfSampleRows());
        JudgingRows judging = new JudgingRows(table, readings, new long[0], 0, 0);
        int[] codes =
                series.labels().list().stream().mapToInt(all.labels()::code).toArray();
        return new Forecasting(training, calibrated(draft, known, judging), Backtest.origins(tried, codes));
    }

    private static Calibrated calibrated(Draft draft, KnownRows known, JudgingRows judging) {
        return new Calibrated(
                draft, known, judging, draft.pipeline().uncertainty(), false, false, OptionalDouble.empty());
    }

    private static Account inTime(int rows) {
        return Account.plain(Units.ofRows(rows)).obstructed(Account.IN_TIME_ORDER);
    }

    private static Separation separation(SeriesRows series) {
        int held = series.split().heldOut().length;
        Optional<Account> account = held == 0 ? Optional.empty() : Optional.of(inTime(held));
        boolean[] copies = new boolean[series.rows().table().rows()];
        return new Separation(series.rows(), series.split(), account, new int[0], copies, Optional.empty());
    }

    private static int horizon(FitSettings settings, SeriesTraining all) {
        int horizon = settings.data().horizon().orElseGet(() -> Backtest.usualHorizon(all.histories(), all.seasons()));
        int longest = Backtest.longestHorizon(all.histories());
        if (horizon > longest) {
            throw InputException.of(
                    "%s leaves too few rows to learn from; these can measure at most %s, though the model forecasts"
                            + " any number",
                    Setting.HORIZON.is(horizon), Words.count(longest, "step"));
        }
        return horizon;
    }

    private static Final finish(SeriesTraining all) {
        Learnt learnt = all.learn();
        int count = all.histories().size();
        Track[] tracks = new Track[count];
        Widening[] spreads = new Widening[count];
        int[][] strays = new int[count][];
        all.training().settings().workers().forEach(count, code -> {
            History history = all.histories().get(code);
            History left = learnt.effects()
                    .map(own -> own.takenFrom(history, own.ofRows()))
                    .orElse(history);
            Follower follower = learnt.ensemble().follow(left, left.size());
            tracks[code] = follower.track(history.values());
            strays[code] = follower.strays();
            spreads[code] = follower.widening();
        });
        Blend blend = learnt.ensemble().blend();
        double[] levels = Arrays.stream(tracks)
                .mapToDouble(track -> blend.forecast(track.states(), track.origin(), track.origin()))
                .toArray();
        int typical = Indices.sortedBy(count, code -> levels[code])[count / 2];
        List<Widening> widenings = new ArrayList<>(List.of(spreads));
        if (count > 1) {
            double apart = Matrices.norm(Matrices.map(levels, level -> level - levels[typical])) / Math.sqrt(count - 1);
            widenings.add(spreads[typical].plus(apart));
        }
        Optional<Learned> effects = learnt.effects().map(ColumnEffects::learned);
        Forecaster forecaster = new Forecaster(
                all.series().timeline(), blend, List.of(tracks), typical, effects.map(Learned::predictor));
        return new Final(
                forecaster,
                widenings,
                effects,
                notes(
                        all,
                        effects,
                        Arrays.stream(strays).flatMapToInt(Arrays::stream).toArray()));
    }

    private static List<Note> notes(SeriesTraining all, Optional<Learned> effects, int[] strays) {
        List<Note> notes = new ArrayList<>(effects.map(Learned::remarks).orElse(List.of()));
        if (effects.isEmpty() && !all.others().isEmpty()) {
            List<String> names = all.others().stream().map(Field::name).toList();
            notes.add(Note.of("Left out " + Names.listed(names) + ": no help beyond the series' own past."));
        }
        if (strays.length > 0) {
            UsableRows rows = all.series().rows();
            int first = all.training().kept()[strays[0]];
            notes.add(Note.of("The forecast all but ignores " + Words.rows(strays.length) + " far from those before: "
                    + rows.table().where(first, rows.target()) + " has "
                    + rows.table().column(rows.target()).text(first) + "."));
        }
        return notes;
    }

    /** The backtests' forecasts, whose rows count the kept ones. */
    private static List<Tried> tryOut(FitSettings settings, SeriesRows series, Backtest backtest) {
        int[] kept = series.split().kept();
        int[] early = Indices.filter(kept, row -> series.step(row) <= backtest.origins()[0]);
        SeriesTraining before = SeriesTraining.of(settings, series, early);
        Learnt learnt = before.learn();
        Table table = series.rows().table().select(kept);
        boolean[] believed = new boolean[kept.length];
        for (int row :
                before.training().target().believed(before.training().target().values(table))) {
            believed[row] = true;
        }
        List<History> histories = series.histories(kept);
        if (learnt.effects().isEmpty()) {
            return backtest.run(learnt.ensemble(), histories, row -> believed[row], settings.workers());
        }
        ColumnEffects effects = learnt.effects().get();
        double[] ofRows = effects.learned()
                .predictor()
                .predict(before.points(table), settings.workers())
                .column(0);
        int[] trained = before.training().kept();
        for (int i = 0; i < trained.length; i++) {
            ofRows[Arrays.binarySearch(kept, trained[i])] = effects.ofRows()[i];
        }
        List<History> left =
                histories.stream().map(own -> effects.takenFrom(own, ofRows)).toList();
        return backtest.run(learnt.ensemble(), left, row -> believed[row], settings.workers()).stream()
                .map(tried -> tried.withEffect(effects.logarithmic(), ofRows[tried.row()]))
                .toList();
    }

    private static Draft draft(SeriesTraining all, Final model, Backtest backtest, List<Tried> tried) {
        FitSettings.Guarantee asked = all.training().settings().guarantee();
        NumericResponse target = (NumericResponse) all.training().target();
        int[] rows = Indices.select(
                all.series().split().kept(), tried.stream().mapToInt(Tried::row).toArray());
        double[] actual = Indices.select(target.values(all.series().rows().table()), rows);
        double[] forecasts =
                tried.stream().mapToDouble(each -> target.clip(each.forecast())).toArray();
        double[] below = tried.stream().mapToDouble(Tried::below).toArray();
        double[] above = tried.stream().mapToDouble(Tried::above).toArray();
        double[] errors = IntStream.range(0, rows.length)
                .mapToDouble(i -> actual[i] - forecasts[i])
                .toArray();
        double[] scores = IntStream.range(0, rows.length)
                .mapToDouble(i -> errors[i] / (errors[i] < 0 ? below : above)[i])
                .toArray();
        Fan fan = Fan.of(
                all.series().timeline(),
                model.widenings,
                scores,
                backtest.worth(all.histories().size()));
        Uncertainty.Ahead uncertainty = Uncertainty.Ahead.of(fan, all.training().actual(), asked.coverage());
        TableEncoder encoder = all.encoder(model.effects.isPresent(), backtest.horizon());
        Learned learned = new Learned(
                model.forecaster,
                "forecast",
                new OutOfSample(new int[0], new Matrix(0, 1)),
                model.effects.flatMap(Learned::recipe),
                model.effects.map(Learned::converged).orElse(true),
                List.of());
        double mean = all.training().set().means()[0];
        double scale = Matrices.norm(errors) / Math.sqrt(errors.length);
        return new Draft(
                learned,
                new Pipeline(encoder, model.forecaster, target, uncertainty),
                new Yardstick(asked.delta(), asked.coverage(), false, scale, asked.cap(), mean, OptionalInt.empty()),
                new Scored(uncertainty.answers(target, forecasts, below, above), actual, Units.ofRows(rows.length)),
                rows,
                Optional.empty());
    }
}
