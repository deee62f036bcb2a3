package dev.mercer.solver.spectrum;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.mercer.internal.loops.Matrices;
import dev.mercer.kernel.Gaussian;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Progress;
import dev.mercer.numeric.Resources;
import dev.mercer.numeric.Workers;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The path against refits by Gaussian elimination, a spectrum in closed form, and NumPy's decomposition. */
final class TradeOffTest {
    private static final int ROWS = 24;
    private static final Kernel KERNEL = new Gaussian().withLengthScale(0.3);

    private static Matrix draw(int rows, int columns, long seed) {
        return new Matrix(
                rows,
                columns,
                new SplittableRandom(seed).doubles((long) rows * columns).toArray());
    }

    /** (K + noise I)⁻¹ times the columns of {@code right}, on the listed rows. */
    private static double[][] solve(Matrix x, int[] rows, double noise, IntFunction<double[]> right) {
        int n = rows.length;
        double[][] system = new double[n][];
        for (int i = 0; i < n; i++) {
            double[] own = x.row(rows[i]);
            system[i] = DoubleStream.concat(
                            IntStream.of(rows).mapToDouble(j -> KERNEL.value(own, x.row(j))),
                            Arrays.stream(right.apply(rows[i])))
                    .toArray();
            system[i][i] += noise;
        }
        for (int pivot = 0; pivot < n; pivot++) {
            double[] line = system[pivot];
            double diagonal = line[pivot];
            Arrays.setAll(line, j -> line[j] / diagonal);
            for (double[] other : system) {
                double factor = other == line ? 0 : other[pivot];
                Arrays.setAll(other, j -> other[j] - factor * line[j]);
            }
        }
        return Arrays.stream(system)
                .map(line -> Arrays.copyOfRange(line, n, line.length))
                .toArray(double[][]::new);
    }

    private static double refittedError(Matrix x, Matrix y, double noise, boolean intercept) {
        double sum = 0;
        for (int left = 0; left < ROWS; left++) {
            int out = left;
            int[] others = IntStream.range(0, ROWS).filter(row -> row != out).toArray();
            double[] means =
                    intercept ? y.select(others).columnMeans(Matrices.filled(ROWS - 1, 1)) : new double[y.columns()];
            Matrix centred = y.shifted(-1, means);
            double[][] a = solve(x, others, noise, centred::row);
            for (int k = 0; k < y.columns(); k++) {
                double residual = centred.get(left, k);
                for (int i = 0; i < others.length; i++) {
                    residual -= a[i][k] * KERNEL.value(x.row(left), x.row(others[i]));
                }
                sum += residual * residual;
            }
        }
        return sum / ROWS;
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void everyStepIsThatOfExplicitFits(boolean intercept) {
        Matrix x = draw(ROWS, 2, 1);
        Matrix y = draw(ROWS, 2, 2);
        y.add(3, x);
        TradeOff found = TradeOff.of(KERNEL, Points.of(x), y, intercept, 0.002, Resources.defaults());
        Matrix centred = intercept ? y.shifted(-1, y.columnMeans(Matrices.filled(ROWS, 1))) : y;
        int[] all = IntStream.range(0, ROWS).toArray();
        IntFunction<double[]> gramRow = row -> IntStream.of(all)
                .mapToDouble(j -> KERNEL.value(x.row(row), x.row(j)))
                .toArray();
        Matrix gram = Matrix.ofRows(IntStream.of(all).mapToObj(gramRow).toArray(double[][]::new));

        assertThat(found.path()).hasSizeGreaterThan(10).anyMatch(step -> step.lambda() == 0.002);
        for (TradeOff.Step step : found.path()) {
            double noise = step.lambda() * ROWS;
            Matrix hat = Matrix.ofRows(solve(x, all, noise, gramRow));
            Matrix a = Matrix.ofRows(solve(x, all, noise, centred::row));
            double trace = IntStream.of(all).mapToDouble(i -> hat.get(i, i)).sum();
            assertThat(step.effectiveDimension()).isCloseTo(trace, withinPercentage(1e-5));
            assertThat(step.variance()).isCloseTo(found.noise() * hat.squaredNorm() / ROWS, withinPercentage(1e-5));
            assertThat(step.radius())
                    .isCloseTo(Math.sqrt(Matrices.dot(a, Matrices.product(gram, a))), withinPercentage(1e-5));
            assertThat(step.leaveOneOut()).isCloseTo(refittedError(x, y, noise, intercept), withinPercentage(1e-5));
            if (step.equals(found.best())) {
                double freedom = ROWS - 2 * trace + hat.squaredNorm();
                assertThat(found.noise()).isCloseTo(a.times(noise).squaredNorm() / freedom, withinPercentage(1e-5));
            }
        }
    }

    /** The figures are from numpy.linalg.eigh of K/m. */
    @Test
    void aStepIsThatOfADenseEigendecomposition() {
        Matrix x = Matrix.ofRows(IntStream.range(0, 10)
                .mapToObj(i -> new double[] {Math.sin(i) / 2, Math.cos(3 * i) / 2})
                .toArray(double[][]::new));
        Matrix y = Matrix.ofColumn(IntStream.range(0, 10).asDoubleStream().toArray());
        TradeOff found = TradeOff.of(KERNEL, Points.of(x), y, false, 0.01, Resources.defaults());
        TradeOff.Step step = found.path().stream()
                .filter(each -> each.lambda() == 0.01)
                .findFirst()
                .orElseThrow();

        assertThat(found.eigenvalues().stream().mapToDouble(Double::doubleValue).toArray())
                .containsExactly(
                        new double[] {
                            0.294155791,
                            0.234234892,
                            0.156855112,
                            0.102595091,
                            0.063037432,
                            0.054529190,
                            0.048085874,
                            0.026086657,
                            0.014793279,
                            0.005626683
                        },
                        within(1e-9));
        assertThat(step.effectiveDimension()).isCloseTo(7.99301130, within(1e-8));
        assertThat(step.variance() / found.noise()).isCloseTo(0.67216411, within(1e-8));
        assertThat(step.radius()).isCloseTo(12.74580739, within(1e-8));
    }

    @Test
    void theEigenvaluesOfMinOnAGridHaveAClosedForm() {
        int m = 40;
        Matrix x = Matrix.ofColumn(IntStream.rangeClosed(1, m).asDoubleStream().toArray());
        Kernel min = (s, t) -> Math.min(s[0], t[0]);
        List<Double> found = TradeOff.of(min, Points.of(x), draw(m, 1, 1), true, 0, Resources.defaults())
                .eigenvalues();
        for (int j = 1; j <= m; j++) {
            double expected = 1 / (4 * Math.pow(Math.sin((2 * j - 1) * Math.PI / (4 * m + 2)), 2)) / m;
            assertThat(found.get(j - 1)).isCloseTo(expected, withinPercentage(1e-8));
        }
    }

    @Test
    void aPoorKernelGainsFromARicherOneAndARoughTargetFromRows() {
        Matrix x = draw(300, 2, 3);
        Matrix y = draw(300, 1, 4).times(0.1);
        y.add(
                1,
                Matrix.ofColumn(IntStream.range(0, 300)
                        .mapToDouble(i -> Math.sin(15 * x.get(i, 0)) * Math.cos(15 * x.get(i, 1)))
                        .toArray()));
        Function<Kernel, TradeOff.Gains> gains =
                kernel -> TradeOff.of(kernel, Points.of(x), y, true, 0, Resources.defaults())
                        .gains();

        TradeOff.Gains ofLinear = gains.apply((s, t) -> s[0] * t[0] + s[1] * t[1]);
        assertThat(ofLinear.richerKernel()).isGreaterThan(0.3);
        assertThat(ofLinear.moreRows()).isLessThan(0.05);
        TradeOff.Gains ofGaussian = gains.apply(new Gaussian().withLengthScale(0.15));
        assertThat(ofGaussian.moreRows()).isGreaterThan(0.3);
        assertThat(ofGaussian.richerKernel()).isLessThan(0.05);
    }

    /** On the sphere, the residuals of the best fit sum to 0, and each is λm times its coefficient. */
    @ParameterizedTest
    @ValueSource(longs = {1L << 30, 3L << 20})
    void aBallWithAFreeConstantMeetsItsConditionsByEitherPath(long memory) {
        int m = 300;
        Points x = Points.of(draw(m, 2, 5));
        Matrix y = Matrix.ofColumn(IntStream.range(0, m)
                .mapToDouble(i -> 50 + Math.exp(3 * x.get(i, 0)))
                .toArray());
        Resources resources = new Resources(Workers.inline(), memory, Progress.SILENT);
        KernelBall.Fit fit = KernelBall.withConstant(KERNEL, x, y, Matrices.filled(m, 1), resources)
                .fit(4);
        Matrix residuals = y.minus(fit.function().predict(x, Workers.inline()));

        assertThat(new KernelSpace(KERNEL).norm(fit.function())).isCloseTo(4, withinPercentage(1e-3));
        assertThat(Arrays.stream(residuals.data()).sum()).isCloseTo(0, within(1e-7));
        assertThat(residuals.data())
                .containsExactly(
                        fit.function().coefficients().times(fit.lambda() * m).data(), within(1e-4));
        assertThat(fit.empiricalError()).isCloseTo(residuals.squaredNorm() / m, withinPercentage(1e-3));
    }
}
