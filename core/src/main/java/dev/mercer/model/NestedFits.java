package dev.mercer.model;

import dev.mercer.certificate.Losses;
import dev.mercer.certificate.Measure;
import dev.mercer.certificate.Outcomes;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Sampling;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.internal.sampling.Splitter.Split;
import dev.mercer.internal.statistics.LearningCurve;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Progress;
import dev.mercer.table.Table;
import dev.mercer.tuning.Learner;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Measures an {@link Outlook}: whole fits, tuning included, on nested samples of each fold's training groups. */
final class NestedFits {
    private static final double[] SHARES = {0.125, 0.21, 0.35, 0.6, 1};
    private static final int FOLDS = 5;
    private static final int LEAST_GROUPS = 40;

    /** Further folds are fitted only while fewer rows than this have been scored. */
    private static final int ENOUGH_SCORED = 1500;

    private final Settings settings;
    private final Rows rows;
    private final Learner learner;

    /** One fit's answers on its fold. */
    private record Trial(int trainingRows, Outcomes outcomes, Training.Draft draft) {}

    private NestedFits(Settings settings, Rows rows, Learner learner) {
        this.settings = settings.copy();
        this.settings.resources = settings.resources.withProgress(Progress.SILENT);
        this.rows = rows;
        this.learner = learner;
    }

    static Outlook measure(Settings settings, Problem problem) {
        Rows rows = problem.rows();
        int[] kept = problem.split().kept();
        Sampling sampling = rows.sampling().select(kept);
        List<Split> all = Splitter.folds(sampling, FOLDS, settings.seed);
        if (sampling.groups() < LEAST_GROUPS || all.isEmpty()) {
            throw new InputException("a learning curve needs at least " + LEAST_GROUPS
                    + (sampling.grouped() ? " groups" : " rows") + " to train on, and there are " + sampling.groups()
                    + "; without a table, --error and --expected give the rows needed");
        }
        // In time, only the last fold has nearly all the rows before it.
        int wanted = sampling.timed() ? 1 : Math.min(all.size(), 1 + ENOUGH_SCORED * FOLDS / kept.length);
        List<Split> folds = all.subList(all.size() - wanted, all.size());
        NestedFits fits = new NestedFits(settings, rows, problem.learner());
        List<List<Trial>> bySize = new ArrayList<>();
        double done = 0;
        for (double share : SHARES) {
            List<Trial> trials = new ArrayList<>();
            for (Split fold : folds) {
                settings.resources.progress().update("Fitting on parts of the rows", done);
                trials.add(fits.trial(Indices.select(kept, fold.kept()), share, Indices.select(kept, fold.heldOut())));
                done += share / DoubleStream.of(SHARES).sum() / wanted;
            }
            bySize.add(trials);
        }
        List<Trial> largest = bySize.get(SHARES.length - 1);
        Training.Draft draft = largest.get(0).draft;
        Measure.Bounded measure = draft.yardstick()
                .measure(
                        draft.pipeline().target(),
                        largest.get(0).outcomes.units().count())
                .orElseThrow(() -> new InputException(
                        "the model makes no error on these rows, so more of them would bring nothing"));
        List<LearningCurve.Point> points = bySize.stream()
                .map(trials -> new LearningCurve.Point(
                        trials.stream().mapToInt(Trial::trainingRows).sum() / wanted,
                        losses(trials, measure).mean()))
                .toList();
        List<String> notes = new ArrayList<>(rows.table().notes());
        if (rows.design().timed()) {
            notes.add("No number of rows in time order gives a guarantee: the counts are for independent rows.");
        }
        return new Outlook(
                measure,
                points,
                LearningCurve.fit(points),
                losses(largest, measure),
                kept.length,
                sampling.grouped(),
                settings.delta,
                notes);
    }

    private Trial trial(int[] pool, double share, int[] fold) {
        Sampling sampling = rows.sampling().select(pool);
        int[] places = Splitter.shuffle(sampling.groups(), settings.seed + 1);
        int[] chosen = Indices.where(pool.length, row -> places[sampling.group(row)] < share * places.length);
        Training training = new Training(settings, rows, Indices.select(pool, chosen));
        Training.Draft draft = training.draft(training.learn(learner));
        Table table = rows.table().select(fold);
        Scored scored = new Scored(
                draft.pipeline().answer(training.encoder().encode(table), settings.resources.workers()),
                training.target().values(table),
                rows.sampling().select(fold));
        return new Trial(chosen.length, scored.outcomes(), draft);
    }

    private static Losses losses(List<Trial> trials, Measure.Bounded measure) {
        return Losses.of(trials.stream()
                .map(trial -> trial.outcomes.losses(measure))
                .flatMapToDouble(losses -> IntStream.range(0, losses.count()).mapToDouble(losses::get))
                .toArray());
    }
}
