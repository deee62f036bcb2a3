package dev.mercer.internal.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.predictor.Stack;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.internal.search.boosting.Boosting;
import dev.mercer.internal.trees.Forest;
import dev.mercer.internal.trees.Leaves;
import dev.mercer.internal.trees.Pooled;
import dev.mercer.internal.trees.Tally;
import dev.mercer.internal.uncertainty.Calibration;
import dev.mercer.internal.uncertainty.CalibrationFit;
import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Resources;
import dev.mercer.numeric.Workers;
import dev.mercer.testing.RandomRows;
import dev.mercer.tuning.Effort;
import dev.mercer.tuning.Learned;
import dev.mercer.tuning.Recipe;
import dev.mercer.tuning.TrainingSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Boosted trees beside the kernels, on known laws. */
class WithTreesTest {
    private static final int LEVELS = 40;

    private static Learned learn(RidgeSettings.Solver solver, Optional<Recipe> recipe, TrainingSet rows, int threads) {
        RidgeSettings settings =
                Tuning.settings(solver, Effort.NORMAL, OptionalInt.empty()).withRecipe(recipe);
        return new RidgeLearner(settings).learn(rows, 0, Resources.defaults().withWorkers(new Workers(threads)));
    }

    private static Learned search(TrainingSet rows) {
        return learn(RidgeSettings.Solver.AUTO, Optional.empty(), rows, 2);
    }

    private static boolean hasTrees(Learned learned) {
        return learned.recipe().orElseThrow().members().stream().anyMatch(WithTrees::isTrees);
    }

    private static TrainingSet classes(Points points, ToDoubleFunction<double[]> chance, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Matrix indicators = new Matrix(points.rows(), 2);
        for (int row = 0; row < points.rows(); row++) {
            indicators.set(row, random.nextDouble() < chance.applyAsDouble(points.row(row)) ? 1 : 0, 1);
        }
        return TrainingSet.of(points, indicators, true);
    }

    private static Points codes(int rows, int levels, long seed) {
        double[] cells = new SplittableRandom(seed)
                .ints(2L * rows, 0, levels)
                .asDoubleStream()
                .toArray();
        return new DensePoints(new Matrix(rows, 2, cells), new int[] {levels, levels});
    }

    private static Optional<Boosting.Grown> boost(TrainingSet rows) {
        List<Splitter.Split> folds = Splitter.folds(rows.sampling(), 4, new SplittableRandom(0));
        return new Boosting(rows, folds, 0, Workers.inline()).grow(Indices.range(0, rows.rows()), outputs -> 0);
    }

    @Test
    void theKernelIsTheShareOfTreesThatAgree() {
        // The first tree asks whether x is above 0 to 5; the second, whether the tally of its category is above 0.
        Tally tally = new Tally(1, 1, new long[] {Tally.RADIX + 1, 2 * Tally.RADIX + 2}, Matrix.ofColumn(1, -1, 0.5));
        Leaves leaves = new Leaves(2, List.of(tally), new int[] {0, 0, 0, 0, 0, 0, 2, 2, 2, 2, 2, 2}, new double[] {
            0, 1, 2, 3, 4, 5, 0, 0, 0, 0, 0, 0
        });

        assertThat(leaves.value(new double[] {1.5, 0}, new double[] {2, -1})).isEqualTo(1);
        assertThat(leaves.value(new double[] {1.5, 0}, new double[] {2.5, 0})).isEqualTo(0.5);
        assertThat(leaves.value(new double[] {1.5, 0}, new double[] {1, 1})).isEqualTo(0);
    }

    @Test
    void scoresAndLogOddsMeetInAGeometricMean() {
        Points any = Points.of(new double[] {0});
        Pooled pooled =
                new Pooled(new Stack(List.of(), List.of(0.24, -0.24)), new Stack(List.of(), List.of(Math.log(4))), 0.5);

        // √(0.24² + 0.1²) is 0.26, so the scores stand for 0.25 and 0.01. The odds are then √(4/25).
        assertThat(pooled.predict(any, Workers.inline()).data())
                .containsExactly(new double[] {5 / 7.0, 2 / 7.0}, within(1e-12));
    }

    @Test
    void boostingFindsStepsAndTheirProduct() {
        ToDoubleFunction<double[]> law = x -> 1e6 + (x[0] > 0.3 && x[1] < 0 ? 2000 : 0) + (x[2] > 1 ? 1000 : 0);
        Points points = Points.of(RandomRows.normal(3000, 5, 1));
        Points fresh = Points.of(RandomRows.normal(1000, 5, 3));

        Forest forest = boost(TrainingSet.of(points, RandomRows.targets(points, law, 100, 2), false))
                .orElseThrow()
                .forest();

        // The law's own spread is 860.
        assertThat(RandomRows.distance(forest.predict(fresh, Workers.inline()), RandomRows.targets(fresh, law, 0, 0)))
                .isLessThan(150);
    }

    /** Neither column says anything alone. */
    @Test
    void pairsOfCategoriesAreLearned() {
        ToDoubleFunction<double[]> chance = x -> (x[0] + x[1]) % 2 == 0 ? 0.95 : 0.05;
        Points fresh = codes(1000, LEVELS, 3);

        Forest forest =
                boost(classes(codes(8000, LEVELS, 1), chance, 2)).orElseThrow().forest();

        Matrix chances = Pooled.probabilities(forest.predict(fresh, Workers.inline()));
        assertThat(RandomRows.distance(Matrices.columns(chances, 1, 2), RandomRows.targets(fresh, chance, 0, 0)))
                .isLessThan(0.15);
    }

    /** Each pair of codes is nearly unique, and each row comes five times as one group: any leak would be learned by heart. */
    @Test
    void noTargetLeaksThroughRareCategories() {
        int[] groups = IntStream.range(0, 3000).map(row -> row / 5).toArray();
        TrainingSet copies = classes(codes(600, 400, 1), x -> 0.5, 2).select(groups);
        TrainingSet rows = new TrainingSet(
                copies.points(),
                copies.targets(),
                copies.weights(),
                copies.sampling().withGroups(groups),
                true);

        Boosting.Grown grown = boost(rows).orElseThrow();

        assertThat(RandomRows.distance(Pooled.probabilities(grown.outputs()), rows.targets()))
                .isBetween(0.49, 0.55);
        assertThat(RandomRows.distance(
                        Pooled.probabilities(grown.forest().predict(rows.points(), Workers.inline())), rows.targets()))
                .isGreaterThan(0.4);
    }

    @Test
    void aSmoothLawGetsNoTrees() {
        Points points = Points.of(RandomRows.normal(500, 3, 1));

        assertThat(hasTrees(search(TrainingSet.of(
                        points, RandomRows.targets(points, x -> Math.sin(x[0] + x[1]), 0.05, 2), false))))
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(ints = {600, 3000})
    void classesGetTreesOnAnyThreadsAndKeepThemInARefit(int count) {
        TrainingSet rows =
                classes(Points.of(RandomRows.normal(count, 4, 1)), x -> x[0] > 1 && x[1] > -0.5 ? 0.8 : 0.03, 2);

        Learned one = learn(RidgeSettings.Solver.AUTO, Optional.empty(), rows, 1);

        assertThat(one.predictor()).isInstanceOf(Pooled.class);
        assertThat(learn(RidgeSettings.Solver.AUTO, Optional.empty(), rows, 3)
                        .predictor()
                        .predict(rows.points(), Workers.inline()))
                .isEqualTo(one.predictor().predict(rows.points(), Workers.inline()));
        assertThat(hasTrees(learn(RidgeSettings.Solver.CELLS, one.recipe(), rows, 2)))
                .isTrue();
        assertThat(hasTrees(learn(RidgeSettings.Solver.EXACT, one.recipe(), rows, 2)))
                .isFalse();
        assertThat(hasTrees(learn(RidgeSettings.Solver.EXACT, Optional.empty(), rows, 2)))
                .isFalse();
    }

    @Test
    void smallProbabilitiesSurviveTheirCalibration() {
        Points logOdds = Points.of(RandomRows.normal(30_000, 1, 1).times(2).shifted(1, new double[] {-4}));
        TrainingSet rows = classes(logOdds, x -> 1 / (1 + Math.exp(-x[0])), 2);

        Calibration found = CalibrationFit.fitChances(
                Pooled.probabilities(logOdds.oneHot()), rows.targets().column(1));

        for (double chance : new double[] {0.002, 0.02, 0.2}) {
            assertThat(found.probabilities(Matrix.ofRows(new double[] {1 - chance, chance}))
                            .get(0, 1))
                    .isCloseTo(chance, within(0.25 * chance));
        }
    }
}
