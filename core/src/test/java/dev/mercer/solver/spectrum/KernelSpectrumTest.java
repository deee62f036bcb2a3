package dev.mercer.solver.spectrum;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.mercer.internal.kernel.LaplaceL1;
import dev.mercer.internal.kernel.Linear;
import dev.mercer.internal.kernel.Polynomial;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.kernel.Gaussian;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Resources;
import dev.mercer.numeric.Workers;
import dev.mercer.solver.KernelExpansion;
import dev.mercer.testing.PaperCases;
import dev.mercer.testing.Reference;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.numbers.rootfinder.BrentSolver;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KernelSpectrumTest {
    private static final Resources RESOURCES = Resources.defaults();
    private static final int NODES = 600;

    private static double[] sequence(int length, IntToDoubleFunction value) {
        return IntStream.range(0, length).mapToDouble(value).toArray();
    }

    private static Points midpoints(int count, double from, double to) {
        return Points.of(Matrix.ofColumn(sequence(count, i -> from + (to - from) * (i + 0.5) / count)));
    }

    private static KernelSpectrum onInterval(Kernel kernel, double length) {
        return KernelSpectrum.of(
                kernel, midpoints(NODES, 0, length), sequence(NODES, i -> length / NODES), 5, RESOURCES);
    }

    private static void assertEigenvalues(KernelSpectrum spectrum, double percent, IntToDoubleFunction expected) {
        double[] values = spectrum.eigenvalues();
        for (int k = 0; k < values.length; k++) {
            assertThat(values[k]).as("eigenvalue " + k).isCloseTo(expected.applyAsDouble(k), withinPercentage(percent));
        }
    }

    /** For exp(−(x − t)²/2s²) under N(0, 1). */
    private static double gaussianEigenvalue(double lengthScale, int k) {
        double q = 1 / (lengthScale * lengthScale);
        double ratio = 2 * q / (1 + 2 * q + Math.sqrt(1 + 4 * q));
        return (1 - ratio) * Math.pow(ratio, k);
    }

    private static Points cloud(int rows, int columns) {
        return Points.of(new Matrix(
                rows,
                columns,
                new SplittableRandom(3).doubles((long) rows * columns, 0, 2).toArray()));
    }

    @Test
    void matchesTheReferenceSpectra() {
        for (Reference example : PaperCases.of("discreteSpectrum")) {
            Reference inputs = example.get("inputs");
            Points nodes = Points.of(PaperCases.matrix(inputs.get("x")));
            KernelSpectrum spectrum = KernelSpectrum.of(
                    PaperCases.kernel(inputs.get("kernel")), nodes, inputs.numbers("weights"), 20, RESOURCES);
            assertThat(spectrum.eigenvalues())
                    .containsExactly(example.get("expected").numbers("eigenvalues"), within(1e-14));
        }
    }

    @Test
    void theMinimumKernelHasSineEigenfunctions() {
        KernelSpectrum spectrum = onInterval((x, t) -> Math.min(x[0], t[0]), 1);
        assertEigenvalues(spectrum, 0.01, k -> Math.pow((k + 0.5) * Math.PI, -2));
        double[] values = spectrum.eigenfunctions()
                .predict(Points.of(new double[] {0.3}), Workers.inline())
                .data();
        assertThat(sequence(5, k -> Math.abs(values[k])))
                .containsExactly(
                        sequence(5, k -> Math.abs(Math.sqrt(2) * Math.sin((k + 0.5) * Math.PI * 0.3))), within(1e-3));
    }

    @Test
    void theSquaredDotProductOnTheCircleHasThreeEigenvalues() {
        double[][] circle = new double[NODES][];
        Arrays.setAll(circle, i -> new double[] {Math.cos(2 * Math.PI * i / NODES), Math.sin(2 * Math.PI * i / NODES)});
        assertThat(KernelSpectrum.of(new Polynomial(2, 0), Points.of(circle), 5, RESOURCES)
                        .eigenvalues())
                .containsExactly(new double[] {0.5, 0.25, 0.25, 0, 0}, within(1e-14));
    }

    @Test
    void periodicSobolevKernelsHaveTheirFourierSpectra() {
        IntToDoubleFunction frequency = k -> Math.ceil(k / 2.0);
        Kernel hyperbolic = (x, t) -> Math.cosh(Math.PI - Math.abs(x[0] - t[0])) / (2 * Math.sinh(Math.PI));
        assertEigenvalues(
                onInterval(hyperbolic, 2 * Math.PI), 0.01, k -> 1 / (1 + Math.pow(frequency.applyAsDouble(k), 2)));
        for (int order : new int[] {1, 2}) {
            Kernel bernoulli = (x, t) -> {
                double product = Math.abs(x[0] - t[0]) * (1 - Math.abs(x[0] - t[0]));
                return order == 1 ? 1 + (1.0 / 6 - product) / 2 : 1 - (product * product - 1.0 / 30) / 24;
            };
            assertEigenvalues(
                    onInterval(bernoulli, 1),
                    0.01,
                    k -> k == 0 ? 1 : Math.pow(2 * Math.PI * frequency.applyAsDouble(k), -2 * order));
        }
    }

    @Test
    void theLaplaceKernelHasItsTranscendentalSpectrum() {
        double scale = 0.7;
        double length = 3;
        assertEigenvalues(onInterval(new LaplaceL1().withLengthScale(scale), length), 0.02, k -> {
            double omega = new BrentSolver(1e-14, 1e-14, 1e-14)
                    .findRoot(
                            w -> w * length + 2 * Math.atan(scale * w) - (k + 1) * Math.PI,
                            k * Math.PI / length,
                            (k + 1) * Math.PI / length);
            return 2 * scale / (1 + scale * scale * omega * omega);
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {NODES, SpectrumSolver.MAX_DENSE + 1, SpectrumSolver.MAX_EXACT + 1})
    void theGaussianKernelHasAGeometricSpectrumByEveryMethod(int count) {
        Points nodes = midpoints(count, -9, 9);
        NormalDistribution normal = NormalDistribution.of(0, 1);
        double[] weights = sequence(count, i -> normal.density(nodes.get(i, 0)) * 18 / count);
        Resources small = new Resources(Workers.allCores(), 24L << 20, RESOURCES.progress());
        KernelSpectrum spectrum = KernelSpectrum.of(new Gaussian().withLengthScale(0.8), nodes, weights, 8, small);
        assertEigenvalues(spectrum, 1e-3, k -> gaussianEigenvalue(0.8, k));
        double dimension = Arrays.stream(sequence(200, k -> 1 / (1 + 0.01 / gaussianEigenvalue(0.8, k))))
                .sum();
        assertThat(spectrum.effectiveDimension(0.01).atLeast()).isBetween(dimension - 1e-4, dimension + 1e-9);
        assertThat(spectrum.effectiveDimension(0.01).atMost()).isBetween(dimension - 1e-9, dimension + 1e-4);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void iterationAgreesWithTheFullDecompositionOnASlowlyDecayingSpectrum(boolean centred) {
        Points rows = cloud(800, 6);
        Kernel kernel = new LaplaceL1();
        Resources small = new Resources(Workers.allCores(), 8L << 20, RESOURCES.progress());
        KernelSpectrum whole = centred
                ? KernelSpectrum.centred(kernel, rows, 10, RESOURCES)
                : KernelSpectrum.of(kernel, rows, 10, RESOURCES);
        KernelSpectrum iterated =
                centred ? KernelSpectrum.centred(kernel, rows, 10, small) : KernelSpectrum.of(kernel, rows, 10, small);
        assertThat(iterated.converged()).isTrue();
        assertThat(iterated.eigenvalues()).containsExactly(whole.eigenvalues(), within(1e-11));
        assertThat(iterated.featureMap().predict(rows, Workers.inline()).data())
                .containsExactly(
                        whole.featureMap().predict(rows, Workers.inline()).data(), within(1e-5));
        KernelSpectrum.Bounds bounds = iterated.effectiveDimension(1e-3);
        assertThat(whole.effectiveDimension(1e-3).atLeast()).isStrictlyBetween(bounds.atLeast(), bounds.atMost());
    }

    @ParameterizedTest
    @ValueSource(ints = {4, SpectrumSolver.MAX_DENSE + 4, SpectrumSolver.MAX_EXACT + 4})
    void centredComponentsOfTheLinearKernelAreThePrincipalComponents(int count) {
        double[][] corners = new double[count][];
        Arrays.setAll(corners, i -> new double[] {5 + (i % 2 == 0 ? 3 : -3), 7 + (i % 4 < 2 ? 1 : -1)});
        Resources small = new Resources(Workers.allCores(), 8L << 20, RESOURCES.progress());
        KernelSpectrum spectrum = KernelSpectrum.centred(new Linear(), Points.of(corners), 3, small);
        assertThat(spectrum.eigenvalues()).containsExactly(new double[] {9, 1, 0}, within(1e-9));
        double[] components = spectrum.featureMap()
                .predict(Points.of(new double[] {11, 5}), Workers.inline())
                .data();
        assertThat(Arrays.stream(components).map(Math::abs).toArray())
                .containsExactly(new double[] {6, 2, 0}, within(1e-8));
    }

    @Test
    void theFeatureMapReproducesTheKernelAndIsOrthonormalInItsSpace() {
        Points rows = cloud(12, 3);
        Kernel kernel = new Gaussian();
        KernelExpansion map = KernelSpectrum.of(kernel, rows, 12, RESOURCES).featureMap();
        Matrix features = map.predict(rows, Workers.inline());
        Matrix products = Matrices.rowProducts(features, features);
        Matrix inner = new KernelSpace(kernel).gram(map, map);
        for (int i = 0; i < 12; i++) {
            for (int j = 0; j < 12; j++) {
                assertThat(products.get(i, j)).isCloseTo(kernel.value(rows.row(i), rows.row(j)), within(1e-12));
                assertThat(inner.get(i, j)).isCloseTo(i == j ? 1 : 0, within(1e-11));
            }
        }
    }

    @Test
    void theSpaceOfTheLinearKernelIsEuclidean() {
        KernelSpace space = new KernelSpace(new Linear());
        KernelExpansion f = space.function(Points.of(new double[] {1, 0}, new double[] {1, 2}), 1, 2);
        assertThat(space.norm(f)).isCloseTo(5, within(1e-14));
        assertThat(space.inner(f, space.section(2, -1))).isCloseTo(2, within(1e-14));
    }
}
