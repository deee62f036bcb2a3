package dev.mercer.solver.linear;

import static dev.mercer.testing.PaperCases.matrix;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.internal.loops.Matrices;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Resources;
import dev.mercer.numeric.Workers;
import dev.mercer.testing.PaperCases;
import dev.mercer.testing.Reference;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class LeastSquaresTest {
    private final SplittableRandom random = new SplittableRandom(1);

    private static LeastSquares problem(Reference inputs) {
        return LeastSquares.of(matrix(inputs.get("A")), Matrix.ofColumn(inputs.numbers("y")));
    }

    private static void assertClose(double[] actual, double[] expected, double relative) {
        assertThat(actual).containsExactly(expected, within(relative * Math.max(Matrices.norm(expected), 1e-3)));
    }

    private Matrix noise(int rows, int columns) {
        return new Matrix(
                rows, columns, random.doubles((long) rows * columns, -1, 1).toArray());
    }

    @Test
    void matchesTheReferenceSolutions() {
        for (Reference example : PaperCases.of("leastSquares")) {
            LeastSquares problem = problem(example.get("inputs"));
            Reference expected = example.get("expected");
            LinearFit fit = problem.minimumNorm();
            int rows = example.get("inputs").numbers("y").length;
            assertClose(fit.coefficients().data(), expected.numbers("w"), 1e-14);
            assertThat(problem.rank()).isEqualTo(expected.integer("rank"));
            assertClose(problem.singularValues(), expected.numbers("singularValues"), 1e-14);
            assertThat(Math.sqrt(rows * fit.empiricalError()))
                    .isCloseTo(expected.number("residualNorm"), within(1e-12));
            double accuracy = 1e-14 * problem.conditionNumber();
            assertClose(
                    problem.pseudoInverse().data(),
                    matrix(expected.get("pseudoInverse")).data(),
                    accuracy);
            if (expected.keys().contains("conditionNumber")) {
                expected.check("conditionNumber", problem.conditionNumber());
                Matrix covariance = problem.unitCovariance();
                double trace = 0;
                for (int j = 0; j < covariance.rows(); j++) {
                    trace += covariance.get(j, j);
                }
                expected.check("totalVariancePerUnitNoise", trace);
            }
        }
    }

    @Test
    void matchesTheReferenceFitsInABall() {
        for (Reference example : PaperCases.of("ballLeastSquares")) {
            LinearFit fit =
                    problem(example.get("inputs")).inBall(example.get("inputs").number("R"));
            Reference expected = example.get("expected");
            assertClose(fit.coefficients().data(), expected.numbers("w"), 1e-11);
            expected.check("gamma", fit.lambda());
            expected.check("empiricalError", fit.empiricalError());
        }
    }

    @Test
    void matchesTheReferencePerturbationBounds() {
        for (Reference example : PaperCases.of("perturbationBound")) {
            Reference inputs = example.get("inputs");
            example.get("expected")
                    .check("bound", problem(inputs).perturbationBound(inputs.number("epsA"), inputs.number("epsY")));
        }
    }

    @Test
    void noPerturbationPassesTheBound() {
        Matrix a = noise(12, 4);
        Matrix y = noise(12, 1);
        LeastSquares problem = LeastSquares.of(a, y);
        double bound = problem.perturbationBound(0.01, 0.02);
        for (int trial = 0; trial < 50; trial++) {
            Matrix movedA = a.copy();
            Matrix movedY = y.copy();
            Matrix changeA = noise(12, 4);
            Matrix changeY = noise(12, 1);
            movedA.add(
                    0.01
                            * problem.singularValues()[0]
                            / LeastSquares.of(changeA, y).singularValues()[0],
                    changeA);
            movedY.add(0.02 * Matrices.norm(y.data()) / Matrices.norm(changeY.data()), changeY);
            Matrix change = LeastSquares.of(movedA, movedY).minimumNorm().coefficients();
            change.add(-1, problem.minimumNorm().coefficients());
            assertThat(Matrices.norm(change.data())).isPositive().isLessThan(bound);
        }
    }

    @Test
    void refusesThePerturbationBoundOutsideItsAssumptions() {
        Matrix y = Matrix.ofColumn(1, 2);
        LeastSquares singular = LeastSquares.of(new Matrix(2, 2, new double[] {1, 1, 2, 2}), y);
        LeastSquares stretched = LeastSquares.of(new Matrix(2, 2, new double[] {1, 0, 0, 10}), y);
        assertThatThrownBy(() -> singular.perturbationBound(0, 0))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("full rank");
        assertThatThrownBy(() -> stretched.perturbationBound(0.11, 0))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("below 1");
    }

    @Test
    void thePseudoInverseMeetsPenrosesConditions() {
        Matrix a = Matrices.product(noise(5, 3), noise(3, 9));
        LeastSquares problem = LeastSquares.of(a, noise(5, 1));
        Matrix inverse = problem.pseudoInverse();
        Matrix left = Matrices.product(inverse, a);
        Matrix right = Matrices.product(a, inverse);
        assertThat(problem.rank()).isEqualTo(3);
        assertClose(Matrices.product(a, left).data(), a.data(), 1e-13);
        assertClose(Matrices.product(left, inverse).data(), inverse.data(), 1e-13);
        assertClose(left.transposed().data(), left.data(), 1e-13);
        assertClose(right.transposed().data(), right.data(), 1e-13);
    }

    @Test
    void noPointOfTheBallFitsBetter() {
        Matrix a = Matrices.scaleColumns(noise(30, 3), new double[] {1e9, 1, 1e-3});
        Matrix y = noise(30, 2);
        LinearFit fit = LeastSquares.of(a, y).inBall(0.05);
        assertThat(fit.norm()).isCloseTo(0.05, within(1e-14));
        for (int trial = 0; trial < 200; trial++) {
            Matrix other = fit.coefficients().copy();
            other.add(1e-3, noise(3, 2).scaledRows(new double[] {1e-9, 1, 1}));
            Matrix residuals = y.copy();
            residuals.add(-Math.min(1, 0.05 / Matrices.norm(other.data())), Matrices.product(a, other));
            assertThat(residuals.squaredNorm() / 30).isGreaterThan(fit.empiricalError());
        }
    }

    @Test
    void recoversVectorOutputsInAnyBasisWhateverTheThreads() {
        Basis basis = Basis.of(List.of(x -> Math.sin(x[0]), x -> Math.exp(x[1]), x -> 1));
        Points points = Points.of(noise(20_000, 2));
        Matrix truth = noise(3, 2);
        Matrix targets = Matrices.product(basis.design(points), truth);
        double[] weights = random.doubles(20_000, 0.5, 2).toArray();
        List<Matrix> found = List.of(1, 3).stream()
                .map(threads -> Resources.defaults().withWorkers(new Workers(threads)))
                .map(resources -> LeastSquares.of(basis, points, targets, weights, resources)
                        .minimumNorm()
                        .coefficients())
                .toList();
        assertClose(found.get(0).data(), truth.data(), 1e-15);
        assertThat(found.get(1)).isEqualTo(found.get(0));
    }

    @Test
    void aDesignOfZerosHasRankZero() {
        LeastSquares problem = LeastSquares.of(new Matrix(3, 2), Matrix.ofColumn(1, 2, 3));
        assertThat(problem.rank()).isZero();
        assertThat(problem.inBall(1).coefficients().data()).containsExactly(new double[2], within(0.0));
    }
}
