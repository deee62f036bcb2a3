package dev.mercer.internal.fit.allrows;

import dev.mercer.certificate.Compression;
import dev.mercer.certificate.Measure;
import dev.mercer.internal.fit.Draft;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.search.RidgeLearner;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Progress;
import dev.mercer.numeric.Resources;
import dev.mercer.tuning.Learned;
import dev.mercer.tuning.Learner;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The compression certificate, by Pick-to-Learn (Paccagnan, Campi and Garatti 2023). From the pilot's model on, rows
 * that the model gets wrong join its training set until it is right on all the others. Only the picked rows and the
 * pilot's have any say in the model, and a further row that it got wrong would have been picked, as the bound requires.
 */
final class PickedRows {
    /** Rows still wrong after this many fits count as picked. The limit must not depend on the rows. */
    private static final int MOST_ROUNDS = 12;

    private PickedRows() {}

    static Draft certify(Pilot pilot) {
        Resources quiet = pilot.settings.resources().withProgress(Progress.SILENT);
        Learner refit = withoutTuning(pilot);
        int[] counted = pilot.counted();
        List<Integer> training =
                new ArrayList<>(IntStream.range(0, pilot.size).boxed().toList());
        Learned learned = pilot.learned;
        List<Integer> wrong = worstFirst(pilot, learned, training);
        for (int round = 0; round < MOST_ROUNDS && !wrong.isEmpty(); round++) {
            pilot.settings.resources().progress().update("Picking rows", (double) round / MOST_ROUNDS);
            // The worst rows often put the milder ones right, which then cost nothing.
            int batch = Math.max(1, training.size() - pilot.size + counted.length / 200);
            training.addAll(wrong.subList(0, Math.min(batch, wrong.size())));
            learned = refit.learn(
                    pilot.all.select(training.stream().mapToInt(row -> row).toArray()), pilot.settings.seed(), quiet);
            wrong = worstFirst(pilot, learned, training);
        }
        int picked = training.size() - pilot.size + wrong.size();
        double bound = Compression.picked(counted.length, picked, pilot.settings.delta());
        String story = (training.size() - pilot.size) + " of the other " + counted.length
                + " joined them because the model got them wrong.";
        return pilot.certified(learned, pilot.learned.predictor(), new Measure.ErrorRate(), bound, story);
    }

    /** Any fixed rule would be valid; keeping the pilot's kernel saves a search in every round. */
    private static Learner withoutTuning(Pilot pilot) {
        if (!(pilot.learner instanceof RidgeLearner ridge)
                || pilot.learned.recipe().isEmpty()) {
            return pilot.learner;
        }
        return new RidgeLearner(ridge.settings().withRecipe(pilot.learned.recipe()));
    }

    /** The rows outside the training set that are wrong. Ties keep their random order, which no other row affects. */
    private static List<Integer> worstFirst(Pilot pilot, Learned learned, List<Integer> training) {
        Set<Integer> used = new HashSet<>(training);
        int[] rest = Indices.where(pilot.actual.length, row -> !used.contains(row));
        Matrix scores = learned.predictor().predict(pilot.all.points().select(rest), pilot.settings.workers());
        double[] answers = pilot.target().answers(scores);
        double[] truth = Indices.select(pilot.actual, rest);
        IntToDoubleFunction margin =
                i -> truth[i] < 0 ? 0 : scores.get(i, (int) truth[i]) - scores.get(i, (int) answers[i]);
        int[] wrong = Indices.filter(Indices.sortedBy(rest.length, margin), i -> answers[i] != truth[i]);
        return IntStream.of(wrong).mapToObj(i -> rest[i]).toList();
    }
}
