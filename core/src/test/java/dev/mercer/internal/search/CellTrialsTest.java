package dev.mercer.internal.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.internal.cells.CellExpansion;
import dev.mercer.internal.kernel.LaplaceL2;
import dev.mercer.internal.kernel.Matern;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Sampling;
import dev.mercer.internal.search.descent.Candidate;
import dev.mercer.internal.search.descent.KernelTemplate;
import dev.mercer.internal.search.descent.Quantiles;
import dev.mercer.kernel.Gaussian;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Progress;
import dev.mercer.numeric.Resources;
import dev.mercer.numeric.Workers;
import dev.mercer.solver.KernelExpansion;
import dev.mercer.testing.RandomRows;
import dev.mercer.tuning.Effort;
import dev.mercer.tuning.Learned;
import dev.mercer.tuning.Recipe;
import dev.mercer.tuning.TrainingSet;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The automatic fit of tables large enough for cells, on known laws. */
class CellTrialsTest {
    private static double ripples(double[] x) {
        return Math.sin(7 * x[0]) * Math.sin(7 * x[1]);
    }

    private static RidgeLearner learner(RidgeSettings.Solver solver, Effort effort, Optional<Recipe> recipe) {
        return new RidgeLearner(
                Tuning.settings(solver, effort, OptionalInt.empty()).withRecipe(recipe));
    }

    private static Learned search(TrainingSet rows, Resources resources) {
        return learner(RidgeSettings.Solver.AUTO, Effort.QUICK, Optional.empty())
                .learn(rows, 0, resources);
    }

    private static Learned inCells(Kernel kernel, double noise, TrainingSet rows) {
        return learner(RidgeSettings.Solver.CELLS, Effort.NORMAL, Optional.of(Recipe.of(kernel, noise)))
                .learn(rows, 0, Resources.defaults());
    }

    private static TrainingSet draw(int rows, int columns, ToDoubleFunction<double[]> law, double noise) {
        Points points = Points.of(RandomRows.normal(rows, columns, 1));
        return TrainingSet.of(points, RandomRows.targets(points, law, noise, 2), false);
    }

    private static double excess(Learned learned, int columns, ToDoubleFunction<double[]> law) {
        Points fresh = Points.of(RandomRows.normal(1000, columns, 3));
        return RandomRows.distance(
                learned.predictor().predict(fresh, Workers.inline()), RandomRows.targets(fresh, law, 0, 4));
    }

    private static double estimate(Learned learned, TrainingSet rows) {
        return RandomRows.distance(
                learned.outOfSample().outputs(),
                rows.targets().select(learned.outOfSample().rows()));
    }

    @Test
    void theModelIsTheSameOnAnyNumberOfThreads() {
        TrainingSet rows = draw(4000, 2, CellTrialsTest::ripples, 0.1);

        Learned one = search(rows, Resources.defaults().withWorkers(new Workers(1)));
        Learned five = search(rows, Resources.defaults().withWorkers(new Workers(5)));

        assertThat(one.method()).isEqualTo("cells");
        assertThat(five.predictor().predict(rows.points(), Workers.inline()))
                .isEqualTo(one.predictor().predict(rows.points(), Workers.inline()));
        assertThat(excess(one, 2, CellTrialsTest::ripples)).isLessThan(0.15);
    }

    @Test
    void fineDetailIsFoundBesideASteepTrend() {
        ToDoubleFunction<double[]> law = x -> 20 * x[2] - 15 * x[3] + Math.sin(5 * x[0]) * Math.sin(5 * x[1]);

        Learned learned = learner(RidgeSettings.Solver.AUTO, Effort.NORMAL, Optional.empty())
                .learn(draw(6000, 4, law, 0.1), 0, Resources.defaults());

        // Missing the ripples would leave 0.5.
        assertThat(excess(learned, 4, law)).isLessThan(0.2);
    }

    @Test
    void cellsThatOnlyAddNoiseAreLeftOut() {
        ToDoubleFunction<double[]> law = x -> x[0];

        Learned learned = inCells(new Matern(1.5), 0.1, draw(8000, 2, law, 1));

        assertThat(learned.predictor())
                .isInstanceOfSatisfying(
                        KernelExpansion.class,
                        trend -> assertThat(trend.centres().rows()).isLessThan(600));
        assertThat(learned.method()).isEqualTo("nystrom");
    }

    /** With many columns and no noise, every row counts. */
    @Test
    void whereSmallCellsLoseLargerOnesTakeOver() {
        ToDoubleFunction<double[]> law = x -> Arrays.stream(x).map(Math::sin).sum();
        TrainingSet rows = draw(4500, 10, law, 0);
        Recipe recipe = Recipe.of(new Gaussian().withLengthScale(4), 2e-4);
        Learned exact = learner(RidgeSettings.Solver.EXACT, Effort.NORMAL, Optional.of(recipe))
                .learn(rows, 0, Resources.defaults());

        Learned learned = inCells(recipe.members().get(0).kernel(), 2e-4, rows);

        assertThat(excess(learned, 10, law)).isLessThan(1.02 * excess(exact, 10, law));
    }

    /** Each group is ten rows at one point, with an effect of its own that a cell could learn by heart. */
    @Test
    void theEstimateIsOfGroupsThatTheCellsHaveNotSeen() {
        int[] groups = IntStream.range(0, 5000).map(row -> row / 10).toArray();
        TrainingSet rows = draw(500, 2, x -> x[0], 1).select(groups);
        TrainingSet grouped = new TrainingSet(
                rows.points(),
                rows.targets(),
                rows.weights(),
                Sampling.independent(5000).withGroups(groups),
                false);
        Kernel rough = new LaplaceL2();

        assertThat(estimate(inCells(rough, 0.01, grouped), rows)).isGreaterThan(0.9);
        assertThat(estimate(inCells(rough, 0.01, rows), rows)).isLessThan(0.2);
    }

    /** Every second row is 1 too high, and has three times the weight. */
    @Test
    void weightsCountInEveryCell() {
        TrainingSet plain = draw(8000, 2, CellTrialsTest::ripples, 0);
        Matrix targets = plain.targets().copy();
        double[] weights = new double[plain.rows()];
        for (int row = 0; row < weights.length; row++) {
            weights[row] = row % 2 == 0 ? 3 : 1;
            targets.data()[row] += row % 2 == 0 ? 1 : 0;
        }

        Learned learned = inCells(
                new Gaussian().withLengthScale(0.25),
                0.3,
                new TrainingSet(plain.points(), targets, weights, plain.sampling(), false));

        assertThat(learned.method()).isEqualTo("cells");
        assertThat(excess(learned, 2, x -> ripples(x) + 0.75))
                .isLessThan(0.75 * excess(learned, 2, x -> ripples(x) + 0.5));
    }

    @Test
    void aTableBeyondTheTrialsIsSolvedOnFewerCentresIfItIsNoisy() {
        TrainingSet rows = draw(130_000, 2, CellTrialsTest::ripples, 1);

        Learned learned = inCells(new Gaussian().withLengthScale(0.25), 3, rows);

        assertThat(((CellExpansion) learned.predictor()).centres().rows()).isLessThan(rows.rows() / 2);
        assertThat(excess(learned, 2, CellTrialsTest::ripples)).isLessThan(0.13);
    }

    @Test
    void hopelessCandidatesDropOutOfTheRace() {
        TrainingSet rows = draw(3000, 2, x -> Math.sin(3 * x[0] + 3 * x[1]), 0.01);
        List<Quantiles> quantiles = List.of(Quantiles.of(rows.points(), 0, 8), Quantiles.of(rows.points(), 1, 8));
        List<KernelTemplate> templates = KernelTemplate.chosen(6, false, false);
        List<Race.Runner> runners = templates.stream()
                .map(template -> new Race.Runner(
                        new Candidate(template.terms(), rows, quantiles, Indices.range(0, 2), 60, false),
                        Optional.empty(),
                        false))
                .toList();

        int[] finishers =
                new Race(rows, runners).run(60, 96, new SplittableRandom(0), Workers.inline(), Progress.SILENT);

        // An oblique wave suits the Matérn kernel on mixtures, and not the Laplace kernel on ranks.
        assertThat(finishers).hasSize(3).contains(1).doesNotContain(3);
    }
}
