package dev.mercer.internal.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Resources;
import dev.mercer.numeric.SparsePoints;
import dev.mercer.numeric.Workers;
import dev.mercer.testing.RandomRows;
import dev.mercer.tuning.Effort;
import dev.mercer.tuning.Learned;
import dev.mercer.tuning.OutOfSample;
import dev.mercer.tuning.TrainingSet;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The automatic fit on known laws, where the best possible error is the noise. */
class KernelSearchTest {
    private static final RidgeSettings NORMAL = search(Effort.NORMAL, OptionalInt.empty());
    private static final RidgeSettings QUICK = search(Effort.QUICK, OptionalInt.empty());

    private static RidgeSettings search(Effort effort, OptionalInt centres) {
        return Tuning.settings(
                centres.isPresent() ? RidgeSettings.Solver.NYSTROM : RidgeSettings.Solver.AUTO, effort, centres);
    }

    private static TrainingSet draw(int rows, int columns, ToDoubleFunction<double[]> function, double noise) {
        Points points = Points.of(RandomRows.normal(rows, columns, 1));
        return TrainingSet.of(points, RandomRows.targets(points, function, noise, 2), false);
    }

    private static Learned learn(RidgeSettings settings, TrainingSet rows) {
        return new RidgeLearner(settings).learn(rows, 0, Resources.defaults());
    }

    /** The root mean square distance from the true function, on new rows. */
    private static double excess(Learned learned, int columns, ToDoubleFunction<double[]> function) {
        Points fresh = Points.of(RandomRows.normal(500, columns, 3));
        return RandomRows.distance(
                learned.predictor().predict(fresh, Workers.inline()), RandomRows.targets(fresh, function, 0, 4));
    }

    @ParameterizedTest
    @CsvSource({"20,3", "60,150", "300,10"})
    void onPureNoiseItIsAsGoodAsTheMean(int rows, int columns) {
        TrainingSet set = draw(rows, columns, x -> 0, 1);
        double ofMean = Math.hypot(1, set.means()[0]);
        assertThat(Math.hypot(1, excess(learn(NORMAL, set), columns, x -> 0))).isLessThan(1.03 * ofMean);
    }

    @ParameterizedTest
    @CsvSource({"20,0.1", "200,0.3", "200,0"})
    void aTrendIsFollowedBeyondTheTrainingRows(int rows, double noise) {
        TrainingSet set = draw(rows, 2, x -> 3 * x[0] - x[1], noise);
        double beyond =
                1.3 * Arrays.stream(set.points().oneHot().column(0)).max().orElseThrow();
        double found = learn(NORMAL, set)
                .predictor()
                .predict(Points.of(new double[] {beyond, 0}), Workers.inline())
                .get(0, 0);
        assertThat(found).isCloseTo(3 * beyond, within(0.05 * 3 * beyond));
    }

    @Test
    void aSmoothFunctionWithoutNoiseIsNearlyInterpolated() {
        ToDoubleFunction<double[]> function = x -> Math.sin(x[0]) + 0.3 * x[1];
        assertThat(excess(learn(NORMAL, draw(300, 2, function, 0)), 2, function))
                .isLessThan(0.005);
    }

    @Test
    void theFewColumnsThatMatterAreFoundInAWideTable() {
        ToDoubleFunction<double[]> function = x -> 2 * x[0] - x[70];
        assertThat(excess(learn(NORMAL, draw(80, 120, function, 0.3)), 120, function))
                .isLessThan(0.6);
    }

    @Test
    void theFewColumnsThatMatterAreFoundAmongThousands() {
        ToDoubleFunction<double[]> function = x -> 2 * Math.abs(x[5]) - x[2900];

        assertThat(excess(learn(QUICK, draw(200, 3000, function, 0.3)), 3000, function))
                .isLessThan(0.5);
    }

    @Test
    void theEstimateAllowsForTheChoiceOfColumns() {
        TrainingSet rows = draw(100, 3000, x -> 0, 1);

        OutOfSample found = learn(NORMAL, rows).outOfSample();

        assertThat(RandomRows.distance(found.outputs(), rows.targets())).isGreaterThan(0.9);
    }

    @Test
    void aSkewedTargetGetsALogarithmicScaleThatMovesWithIt() {
        TrainingSet normal = draw(200, 3, x -> x[0] + 0.5 * x[1], 0.1);
        Matrix skewed = Matrix.ofColumn(
                Arrays.stream(normal.targets().data()).map(Math::exp).toArray());
        Learned plain = learn(QUICK, normal.withTargets(skewed));
        Learned moved = learn(QUICK, normal.withTargets(skewed.times(-1000).shifted(1, new double[] {1e6})));
        assertThat(plain.recipe().orElseThrow().members().get(0).link()).isPresent();
        Matrix expected = plain.predictor()
                .predict(normal.points(), Workers.inline())
                .times(-1000)
                .shifted(1, new double[] {1e6});
        assertThat(moved.predictor().predict(normal.points(), Workers.inline()).data())
                .containsExactly(expected.data(), within(0.1));
    }

    @Test
    void aLargeTableGivesTheSameBitsOnAnyNumberOfThreads() {
        ToDoubleFunction<double[]> function = x -> Math.abs(x[0]) + Math.sin(x[1] * x[2]);
        TrainingSet set = draw(2700, 3, function, 0.2);
        RidgeLearner learner = new RidgeLearner(search(Effort.QUICK, OptionalInt.of(400)));
        Learned one = learner.learn(set, 0, Resources.defaults().withWorkers(new Workers(1)));
        Learned four = learner.learn(set, 0, Resources.defaults().withWorkers(new Workers(4)));
        Points some = set.points().select(Indices.range(0, 50));
        assertThat(four.predictor().predict(some, Workers.inline()))
                .isEqualTo(one.predictor().predict(some, Workers.inline()));
        assertThat(one.method()).isEqualTo("nystrom");
        assertThat(excess(one, 3, function)).isLessThan(0.2);
    }

    @Test
    void sparseRowsAreTunedWithoutBeingMadeDense() {
        TrainingSet dense = draw(150, 5, x -> x[0], 0.1);
        Learned learned = learn(QUICK, TrainingSet.of(SparsePoints.of(dense.points()), dense.targets(), false));
        assertThat(excess(learned, 5, x -> x[0])).isLessThan(0.1);
    }
}
