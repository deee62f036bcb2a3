package dev.mercer.internal.fit;

import dev.mercer.certificate.Losses;
import dev.mercer.certificate.Measure;
import dev.mercer.certificate.Outcomes;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Sampling;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.internal.sampling.Splitter.Split;
import dev.mercer.internal.sampling.Units;
import dev.mercer.internal.statistics.LearningCurve;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.internal.uncertainty.Answers;
import dev.mercer.numeric.InputException;
import dev.mercer.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Measures a learning curve: whole fits, tuning included, on nested samples of each fold's training groups. */
public final class NestedFits {
    private static final double[] SHARES = {0.125, 0.21, 0.35, 0.6, 1};
    private static final int FOLDS = 5;
    private static final int LEAST_GROUPS = 40;

    /** Further folds are fitted only while fewer rows than this have been scored. */
    private static final int ENOUGH_SCORED = 1500;

    /** One fit's answers on its fold. */
    private record Trial(int trainingRows, Outcomes outcomes, Draft draft) {}

    private NestedFits() {}

    /** The mean loss at each size, smallest first, and each row's or group's loss at the largest. */
    public record Curve(Measure.Bounded measure, List<LearningCurve.Point> points, Losses pilot) {}

    /** From the {@code kept} rows alone. */
    public static Curve measure(FitSettings settings, UsableRows rows, int[] kept) {
        Sampling sampling = rows.sampling().select(kept);
        List<Split> all = Splitter.folds(sampling, FOLDS, Purpose.FOLDS.random(settings.seed()));
        if (sampling.groups() < LEAST_GROUPS || all.isEmpty()) {
            String least = LEAST_GROUPS + (sampling.grouped() ? " groups" : " rows");
            throw InputException.of(
                    "a learning curve needs at least %s to train on, and there are %s; without a table, %s and %s"
                            + " give the rows needed",
                    least, sampling.groups(), Setting.ERROR, Setting.EXPECTED);
        }
        // In time, only the last fold has nearly all the rows before it.
        int wanted = sampling.timed() ? 1 : Math.min(all.size(), 1 + ENOUGH_SCORED * FOLDS / kept.length);
        List<Split> folds = all.subList(all.size() - wanted, all.size());

        List<List<Trial>> bySize = new ArrayList<>();
        double done = 0;
        for (double share : SHARES) {
            List<Trial> trials = new ArrayList<>();
            for (Split fold : folds) {
                settings.resources().progress().update("Fitting on parts of the rows", done);
                trials.add(trial(settings.quiet(), rows, kept, fold, share));
                done += share / DoubleStream.of(SHARES).sum() / wanted;
            }
            bySize.add(trials);
        }
        List<Trial> largest = bySize.get(SHARES.length - 1);
        Note flawless = Note.of("the model makes no error on these rows, so more of them would bring nothing");
        Measure.Bounded measure =
                largest.get(0).draft.measure(largest.get(0).outcomes.units().count(), flawless);
        List<LearningCurve.Point> points = bySize.stream()
                .map(trials -> new LearningCurve.Point(
                        trials.stream().mapToInt(Trial::trainingRows).sum() / wanted,
                        losses(trials, measure).mean()))
                .toList();
        return new Curve(measure, points, losses(largest, measure));
    }

    /** The {@code split} is of places among the {@code kept} rows. */
    private static Trial trial(FitSettings settings, UsableRows rows, int[] kept, Split split, double share) {
        int[] pool = Indices.select(kept, split.kept());
        int[] fold = Indices.select(kept, split.heldOut());
        Sampling sampling = rows.sampling().select(pool);
        int[] places = Splitter.shuffle(sampling.groups(), Purpose.FOLD_SAMPLE.random(settings.seed()));
        int[] chosen = Indices.where(pool.length, row -> places[sampling.group(row)] < share * places.length);
        Training training = Training.of(settings, rows, Indices.select(pool, chosen));
        Draft draft = training.draft(settings.method().learner());
        Table table = rows.table().select(fold);
        Answers answers = draft.pipeline().answer(training.encoder().encode(table), settings.workers());
        Units units = rows.sampling().select(fold).units();
        Outcomes outcomes = new Outcomes(answers.values(), training.target().values(table), units);
        return new Trial(chosen.length, outcomes, draft);
    }

    private static Losses losses(List<Trial> trials, Measure.Bounded measure) {
        return Losses.of(trials.stream()
                .map(trial -> trial.outcomes.losses(measure))
                .flatMapToDouble(losses -> IntStream.range(0, losses.count()).mapToDouble(losses::get))
                .toArray());
    }
}
