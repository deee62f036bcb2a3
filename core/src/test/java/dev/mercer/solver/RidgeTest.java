package dev.mercer.solver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.internal.gram.GramTiles;
import dev.mercer.internal.gram.KernelOperator;
import dev.mercer.internal.kernel.Kernels;
import dev.mercer.internal.loops.Loops;
import dev.mercer.internal.nystrom.Centres;
import dev.mercer.internal.nystrom.Nystrom;
import dev.mercer.internal.ridge.DirectRidge;
import dev.mercer.internal.ridge.Plan;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Sampling;
import dev.mercer.kernel.Gaussian;
import dev.mercer.kernel.Kernel;
import dev.mercer.kernel.Metric;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Resources;
import dev.mercer.numeric.Workers;
import dev.mercer.testing.PaperCases;
import dev.mercer.testing.RandomRows;
import dev.mercer.testing.Reference;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RidgeTest {
    private static final Resources RESOURCES = Resources.defaults();

    private static Matrix predict(RidgeProblem problem, Points centres, Solution solution, Points at) {
        return new KernelExpansion(
                        problem.kernel(),
                        centres,
                        solution.coefficients(),
                        new double[problem.targets().columns()])
                .predict(at, RESOURCES.workers());
    }

    private static RidgeProblem problem(String kernel, int rows, double noise) {
        Points points = RandomRows.mixed(rows, 1);
        Matrix targets = RandomRows.normal(rows, 2, 2);
        for (int i = 0; i < rows; i++) {
            targets.set(i, 0, Math.sin(points.get(i, 0)) + points.get(i, 1) + 0.1 * targets.get(i, 0));
        }
        double[] weights = Arrays.stream(RandomRows.normal(rows, 1, 3).data())
                .map(z -> Math.exp(z / 2))
                .toArray();
        return new RidgeProblem(Kernels.named(kernel).withLengthScale(2), points, targets, weights, noise);
    }

    private static Solution direct(RidgeProblem problem) {
        try (DirectRidge ridge = problem.factor(RESOURCES)) {
            return new Solution(ridge.coefficients(), ridge.noise(), 0, true);
        }
    }

    @Test
    void kernelsMatchTheReferenceValues() {
        for (Reference item : PaperCases.of("kernelValue")) {
            Reference in = item.get("inputs");
            Kernel kernel = PaperCases.kernel(in.get("kernel"));
            item.get("expected").check("value", kernel.value(in.numbers("x"), in.numbers("t")));
            GramTiles<double[]> tiles =
                    GramTiles.of(Loops.doubles(), kernel, Points.of(in.numbers("x"), in.numbers("t")));
            item.get("expected").check("value", tiles.toMatrix(Workers.inline()).get(0, 1));
        }
    }

    /** The values are scikit-learn's (Matern, laplacian_kernel) for x = (0, 0), y = (0.3, -0.4). */
    @ParameterizedTest
    @CsvSource({
        "matern12,0.6065306597126334",
        "laplace-l2,0.6065306597126334",
        "matern32,0.7848876539574506",
        "matern52,0.8286491424181255",
        "laplace-l1,0.4965853037914095"
    })
    void theOtherKernelsMatchAPeer(String name, double expected) {
        assertThat(Kernels.named(name).value(new double[2], new double[] {0.3, -0.4}))
                .isCloseTo(expected, within(1e-15));
    }

    @Test
    void ridgeMatchesTheReferenceValues() {
        for (Reference item : PaperCases.of("kernelRidge")) {
            Reference in = item.get("inputs");
            Reference expected = item.get("expected");
            Points x = Points.of(
                    in.get("x").items().stream().map(Reference::numbers).toArray(double[][]::new));
            int m = x.rows();
            RidgeProblem problem = RidgeProblem.of(
                    PaperCases.kernel(in.get("kernel")), x, Matrix.ofColumn(in.numbers("y")), in.number("gamma"));
            try (DirectRidge ridge = problem.factor(RESOURCES);
                    DirectRidge again = problem.factor(RESOURCES)) {
                Matrix a = ridge.coefficients();
                Matrix fitted = predict(problem, x, new Solution(ridge.coefficients(), ridge.noise(), 0, true), x);
                double error = Math.pow(RandomRows.distance(fitted, problem.targets()), 2);
                double squaredNorm = Metric.DOT_PRODUCT.between(a.data(), fitted.data());
                assertThat(a.data()).containsExactly(expected.numbers("a"), within(1e-11));
                expected.check(
                        "prediction",
                        predict(
                                        problem,
                                        x,
                                        new Solution(ridge.coefficients(), ridge.noise(), 0, true),
                                        Points.of(in.numbers("at")))
                                .get(0, 0));
                expected.check("empiricalError", error);
                expected.check("squaredNorm", squaredNorm);
                expected.check("objective", error + in.number("gamma") * squaredNorm);
                expected.check(
                        "gcv",
                        m
                                * a.squaredNorm()
                                / Math.pow(
                                        Arrays.stream(again.inverseDiagonal()).sum(), 2));
                assertThat(ridge.leaveOut(Sampling.independent(m).members()).data())
                        .containsExactly(expected.numbers("looResiduals"), within(1e-11));
            }
        }
    }

    @Test
    void leavingAGroupOutIsARefitWithoutIt() {
        RidgeProblem problem = problem("matern32", 150, 0.1);
        int[] groups = Arrays.stream(Indices.range(0, 150)).map(row -> row % 7).toArray();
        int[][] members = Sampling.independent(150).withGroups(groups).members();
        RidgeProblem rest = problem.select(
                Arrays.stream(Indices.range(0, 150)).filter(row -> row % 7 != 3).toArray());
        Matrix expected = problem.targets().select(members[3]);
        expected.add(
                -1, predict(rest, rest.points(), direct(rest), problem.points().select(members[3])));
        try (DirectRidge ridge = problem.factor(RESOURCES)) {
            assertThat(ridge.leaveOut(members).select(members[3]).data())
                    .containsExactly(expected.data(), within(1e-9));
        }
    }

    @ParameterizedTest
    @CsvSource({"gaussian,0.01", "gaussian,1e-6", "laplace-l1,1e-4", "matern32,1", "linear,0.1"})
    void theIterativeSolveMatchesCholesky(String kernel, double noise) {
        RidgeProblem problem = problem(kernel, 701, noise);
        Solution found = IterativeRidge.solve(problem, new Matrix(701, 2), 96, Ridge.EXACT, 400, RESOURCES);
        Points at = RandomRows.mixed(50, 4);
        assertThat(found.converged()).isTrue();
        assertThat(RandomRows.distance(
                        predict(problem, problem.points(), found, at),
                        predict(problem, problem.points(), direct(problem), at)))
                .isLessThan(1e-6);
    }

    @Test
    void aFactorInFloatsIsRefinedToTheSolutionInDoubles() {
        RidgeProblem problem = problem("gaussian", 701, 0.01);
        Solution found = IterativeRidge.refine(problem, 1e-12, RESOURCES).orElseThrow();
        assertThat(found.coefficients().data())
                .containsExactly(direct(problem).coefficients().data(), within(1e-7));
        assertThat(IterativeRidge.refine(problem.withNoise(1e-8), 1e-12, RESOURCES))
                .isEmpty();
    }

    @Test
    void aSolveThatIsCutShortSaysSo() {
        assertThat(IterativeRidge.solve(
                                problem("laplace-l1", 400, 1e-4), new Matrix(400, 2), 32, Ridge.EXACT, 2, RESOURCES)
                        .converged())
                .isFalse();
    }

    @Test
    void nystromOnEveryRowIsTheExactSolution() {
        RidgeProblem problem = problem("laplace-l1", 600, 1e-4);
        Centres centres = Centres.choose(problem.kernel(), problem.points(), 600, 600, 0, RESOURCES);
        Solution found = Nystrom.solve(problem, centres, 1e-14, RESOURCES);
        Points at = RandomRows.mixed(50, 4);
        assertThat(RandomRows.distance(
                        predict(problem, centres.points(), found, at),
                        predict(problem, problem.points(), direct(problem), at)))
                .isLessThan(1e-5);
    }

    @Test
    void nystromSatisfiesItsNormalEquations() {
        RidgeProblem problem = problem("matern32", 1500, 0.05);
        Centres centres = Centres.choose(problem.kernel(), problem.points(), 90, 1500, 0, RESOURCES);
        Solution found = Nystrom.solve(problem, centres, 1e-10, RESOURCES);
        Matrix residuals = problem.targets().copy();
        residuals.add(-1, predict(problem, centres.points(), found, problem.points()));
        KernelOperator back = KernelOperator.of(GramTiles.of(Loops.doubles(), problem.kernel(), problem.points())
                .withRows(centres.points()));
        Matrix gradient = back.apply(residuals.scaledRows(problem.weights()), RESOURCES.workers());
        gradient.add(-problem.noise(), predict(problem, centres.points(), found, centres.points()));
        assertThat(found.converged()).isTrue();
        assertThat(gradient.squaredNorm())
                .isLessThan(1e-9
                        * back.apply(problem.targets(), RESOURCES.workers()).squaredNorm());
    }

    @Test
    void nystromIsRightWhereOutlyingRowsMakeTheKernelLarge() {
        Matrix cells = RandomRows.normal(3000, 3, 1);
        Arrays.setAll(cells.data(), i -> Math.pow(cells.data()[i], 3));
        Points points = Points.of(cells);
        Matrix targets = RandomRows.targets(points, x -> x[0] + Math.sin(x[1]), 0.1, 2);
        RidgeProblem problem =
                RidgeProblem.of(Kernels.named("gaussian+linear").withLengthScale(2), points, targets, 5e-6);
        Centres centres = Centres.choose(problem.kernel(), points, 600, 3000, 0, RESOURCES);

        Solution found = Nystrom.solve(problem, centres, Nystrom.TOLERANCE, RESOURCES);
        assertThat(RandomRows.distance(predict(problem, centres.points(), found, points), targets))
                .isLessThan(0.15);
    }

    @Test
    void roundingInFloatsDoesNotShowWhereThereIsLittleNoise() {
        Points points = Points.of(RandomRows.normal(20_000, 2, 1));
        Matrix line = RandomRows.targets(points, x -> 9 * x[0], 0, 2);
        RidgeProblem problem = RidgeProblem.of(new Gaussian().withLengthScale(3), points, line, 6e-7);
        Centres centres = Centres.choose(problem.kernel(), points, 40, 20_000, 0, RESOURCES);
        Solution found = Nystrom.solve(problem, centres, Nystrom.TOLERANCE, RESOURCES);
        assertThat(found.converged()).isTrue();
        assertThat(RandomRows.distance(predict(problem, centres.points(), found, points), line))
                .isLessThan(0.02);
    }

    @Test
    void repeatedRowsWithNoPenaltyGiveAFiniteInterpolant() {
        RidgeProblem once = problem("laplace-l1", 41, 0).select(Indices.range(0, 40));
        RidgeProblem thrice = once.select(
                Arrays.stream(Indices.range(0, 120)).map(row -> row % 40).toArray());
        Solution found = direct(thrice);
        assertThat(found.noise()).isPositive();
        assertThat(RandomRows.distance(predict(thrice, thrice.points(), found, once.points()), once.targets()))
                .isLessThan(1e-6);
    }

    @Test
    void aFunctionThatIsNoKernelIsRefused() {
        Kernel distance = Metric.MANHATTAN::between;
        RidgeProblem problem = RidgeProblem.of(distance, RandomRows.mixed(30, 1), RandomRows.normal(30, 1, 2), 1e-3);
        assertThatThrownBy(() -> direct(problem))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("positive semidefinite");
    }

    @Test
    void plansCountInLongsAndRefuseWhatCannotFit() {
        assertThat(Plan.exact(new Plan.Sizes(1000, 14, 1), Ridge.EXACT, 1L << 30))
                .isInstanceOf(Plan.Direct.class);
        assertThat(new Plan.Direct(new Plan.Sizes(46_341, 14, 1)).bytes()).isGreaterThan(4.0 * 46_341 * 46_341);
        Plan large = Plan.exact(new Plan.Sizes(100_000, 14, 1), Ridge.EXACT, 800L << 20);
        assertThat(large).isInstanceOf(Plan.Iterative.class);
        assertThat(large.bytes()).isLessThanOrEqualTo(800L << 20);
        assertThatThrownBy(() -> Plan.exact(new Plan.Sizes(5_000_000, 14, 1), Ridge.EXACT, 1L << 30)
                        .requireWithin(1L << 30))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("memory()", "GB", "Method.NYSTROM");
    }

    @Test
    void anInterruptEndsTheSolve() {
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> direct(problem("gaussian", 300, 0.1))).isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
    }
}
