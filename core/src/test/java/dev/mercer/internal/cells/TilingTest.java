package dev.mercer.internal.cells;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.internal.cells.CellExpansion.Cell;
import dev.mercer.internal.kernel.LaplaceL1;
import dev.mercer.internal.kernel.Matern;
import dev.mercer.internal.kernel.Nearness;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Resources;
import dev.mercer.numeric.Workers;
import dev.mercer.solver.KernelExpansion;
import dev.mercer.solver.Predictor;
import dev.mercer.solver.RidgeProblem;
import dev.mercer.testing.RandomRows;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.linear.CholeskyDecomposition;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TilingTest {
    private static final Resources RESOURCES = Resources.defaults();
    private static final Kernel KERNEL = new Matern(1.5).withLengthScale(1.5);

    private static final Points FRESH = Points.of(RandomRows.normal(300, 2, 9).times(0.7));

    private static double law(double[] x) {
        return Math.sin(3 * x[0]) * Math.cos(2 * x[1]) + x[0];
    }

    private static RidgeProblem problem(Points points, double noise) {
        double[] weights = IntStream.range(0, points.rows())
                .mapToDouble(i -> 0.5 + i % 3 / 2.0)
                .toArray();
        return new RidgeProblem(KERNEL, points, RandomRows.targets(points, TilingTest::law, 0.1, 2), weights, noise);
    }

    private static RidgeProblem problem(int rows, double noise) {
        return problem(Points.of(RandomRows.normal(rows, 2, 1)), noise);
    }

    private static Tiling tiling(RidgeProblem pool, int leading, int usualRows) {
        return Tiling.of(pool, leading, usualRows, new SplittableRandom(0), RESOURCES)
                .leading();
    }

    private static CellExpansion function(Tiling tiling, List<Cell> cells) {
        return new CellExpansion(tiling.trend(), tiling.router(), tiling.pool(), cells);
    }

    private static CellExpansion fit(RidgeProblem problem, int usualRows) {
        Tiling tiling = tiling(problem, problem.rows(), usualRows);
        return function(tiling, tiling.solve(problem, RESOURCES));
    }

    /** By Hipparchus, from the definition. */
    private static Matrix exactCoefficients(RidgeProblem problem) {
        double[][] rows = IntStream.range(0, problem.rows())
                .mapToObj(problem.points()::row)
                .toArray(double[][]::new);
        RealMatrix g = MatrixUtils.createRealMatrix(rows.length, rows.length);
        for (int i = 0; i < rows.length; i++) {
            for (int j = 0; j < rows.length; j++) {
                g.setEntry(
                        i, j, KERNEL.value(rows[i], rows[j]) + (i == j ? problem.noise() / problem.weights()[i] : 0));
            }
        }
        return Matrix.ofColumn(new CholeskyDecomposition(g, 1e-10, 1e-14)
                .getSolver()
                .solve(MatrixUtils.createRealVector(problem.targets().data()))
                .toArray());
    }

    private static Matrix at(RidgeProblem problem, Matrix coefficients) {
        return new KernelExpansion(KERNEL, problem.points(), coefficients, new double[1])
                .predict(FRESH, Workers.inline());
    }

    private static double excess(Predictor fit) {
        return RandomRows.distance(
                fit.predict(FRESH, Workers.inline()), RandomRows.targets(FRESH, TilingTest::law, 0, 0));
    }

    @ParameterizedTest
    @CsvSource({"0.01, 1e-3", "1e-5, 1e-8"})
    void oneFactorSolvesForAllTheRowsAndForTheLeadingOnes(double noise, double tolerance) {
        RidgeProblem all = problem(150, noise);
        RidgeProblem first = all.select(Indices.range(0, 100));

        Nested<Matrix> found = Tiling.solveAsOne(all, 100);

        assertThat(at(all, found.whole()).data())
                .containsExactly(at(all, exactCoefficients(all)).data(), within(tolerance));
        assertThat(at(all, found.leading()).data())
                .containsExactly(at(first, exactCoefficients(first)).data(), within(tolerance));
    }

    @Test
    void cellsComeFarCloserToTheExactSolutionThanTheirTrend() {
        RidgeProblem problem = problem(800, 0.01);
        Matrix exact = at(problem, exactCoefficients(problem));

        CellExpansion found = fit(problem, 200);

        assertThat(RandomRows.distance(found.predict(FRESH, Workers.inline()), exact))
                .isLessThan(0.02);
        assertThat(RandomRows.distance(found.trend().predict(FRESH, Workers.inline()), exact))
                .isGreaterThan(0.1);
    }

    /** Half the rows lie on three points, whose cells are too crowded to be solved exactly. */
    @Test
    void theTrailingTargetsHaveNoSayInTheLeadingFit() {
        Matrix values = RandomRows.normal(3000, 2, 1);
        for (int row = 0; row < values.rows(); row += 2) {
            values.set(row, 0, row % 3);
            values.set(row, 1, 0);
        }
        RidgeProblem problem = problem(Points.of(values), 0.01);
        Matrix targets = problem.targets().copy();
        Arrays.fill(targets.data(), 2500, 3000, 5);
        RidgeProblem changed = new RidgeProblem(KERNEL, problem.points(), targets, problem.weights(), problem.noise());

        List<Nested<CellExpansion>> fits = Stream.of(problem, changed)
                .map(rows -> {
                    Tiling tiling = tiling(rows, 2500, 100);
                    return tiling.solve(rows, 2500, RESOURCES).map(cells -> function(tiling, cells));
                })
                .toList();

        assertThat(fits.get(1).leading().predict(FRESH, Workers.inline()))
                .isEqualTo(fits.get(0).leading().predict(FRESH, Workers.inline()));
        assertThat(excess(fits.get(0).whole())).isLessThan(0.1);
        assertThat(excess(fits.get(1).whole())).isGreaterThan(0.5);
        assertThat(fits.get(0).whole().cells()).allMatch(cell -> cell.rows().length <= 300);
    }

    @Test
    void rowsBeyondThePoolLowerTheError() {
        RidgeProblem all = problem(20_000, 0.01);
        RidgeProblem pool = all.select(Indices.range(0, 1000));
        Tiling tiling = tiling(pool, pool.rows(), 150);

        double ofPool = excess(function(tiling, tiling.solve(pool, RESOURCES)));

        assertThat(excess(function(tiling, tiling.solve(all, RESOURCES)))).isLessThan(0.6 * ofPool);
    }

    /** A jump would stay as large when the steps are made ten times finer. */
    @Test
    void predictionsDoNotJumpAtTheBorders() {
        CellExpansion fit = fit(problem(2000, 0.01), 30);
        Points coarse = line(10_000);

        long crossed = Arrays.stream(
                        fit.router().route(coarse, Workers.inline()).cells())
                .distinct()
                .count();

        assertThat(crossed).isGreaterThan(20);
        assertThat(largestStep(fit, line(100_000))).isLessThan(0.15 * largestStep(fit, coarse));
    }

    private static Points line(int steps) {
        return Points.of(IntStream.rangeClosed(0, steps)
                .mapToObj(i -> new double[] {-2 + 4.0 * i / steps, 1 - 1.5 * i / steps})
                .toArray(double[][]::new));
    }

    private static double largestStep(Predictor fit, Points line) {
        double[] values = fit.predict(line, Workers.allCores()).data();
        return IntStream.range(1, values.length)
                .mapToDouble(i -> Math.abs(values[i] - values[i - 1]))
                .max()
                .orElseThrow();
    }

    @Test
    void aRowHasTheSameBitsAloneAsAmongOthers() {
        CellExpansion fit = fit(problem(1000, 0.01), 100);

        Matrix together = fit.predict(FRESH, new Workers(3));

        for (int row = 0; row < 40; row++) {
            assertThat(fit.predict(FRESH.select(new int[] {row}), Workers.inline())
                            .data())
                    .isEqualTo(together.row(row));
        }
    }

    @Test
    void aRowGoesToItsThreeNearestCentroidsByTheirLeadOverTheFourth() {
        Points centroids = Points.of(Matrix.ofColumn(9, 4, 0, -1, 2));
        Router router = new Router(Nearness.under(new LaplaceL1().withLengthScale(2)), centroids);

        Router.Routes routes = router.route(Points.of(Matrix.ofColumn(0.25, 1e300)), Workers.inline());

        // The distances are 0.25, 1.25, 1.75 and then 3.75. From afar they are all alike.
        assertThat(routes.cells()).startsWith(2, 3, 4);
        assertThat(routes.shares())
                .containsExactly(new double[] {3.5 / 8, 2.5 / 8, 2 / 8.0, 1 / 3.0, 1 / 3.0, 1 / 3.0}, within(1e-8));
    }
}
