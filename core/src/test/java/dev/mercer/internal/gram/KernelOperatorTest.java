package dev.mercer.internal.gram;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.internal.kernel.Feature;
import dev.mercer.internal.kernel.LaplaceL1;
import dev.mercer.internal.kernel.LaplaceL2;
import dev.mercer.internal.kernel.Linear;
import dev.mercer.internal.kernel.Mapped;
import dev.mercer.internal.kernel.Matern;
import dev.mercer.internal.kernel.Polynomial;
import dev.mercer.internal.kernel.Projected;
import dev.mercer.internal.loops.Cholesky;
import dev.mercer.internal.loops.Loops;
import dev.mercer.internal.loops.NativeMatrix;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.kernel.Gaussian;
import dev.mercer.kernel.InverseMultiquadric;
import dev.mercer.kernel.Kernel;
import dev.mercer.kernel.Metric;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Progress;
import dev.mercer.numeric.SparsePoints;
import dev.mercer.numeric.Workers;
import dev.mercer.testing.RandomRows;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The contract of every kernel: its tiles and products agree with single evaluations on one-hot rows. */
class KernelOperatorTest {
    private static final Workers WORKERS = new Workers(3);

    /** A kernel, and what it should equal: {@code definition} on the rows that {@code seen} makes. */
    record Case(Kernel kernel, Function<Points, Matrix> seen, Kernel definition) {}

    static Stream<Case> kernels() {
        return Stream.concat(plain().stream().map(kernel -> new Case(kernel, Points::oneHot, kernel)), transformed());
    }

    /** Kernels like those that the search learns, each beside its transform written out by hand. */
    private static Stream<Case> transformed() {
        Feature warp = new Feature.Warp(0, new double[] {-1, 0, 2}, new double[] {-3, 0, 1});
        DoubleUnaryOperator warped = x -> x < 0 ? 3 * Math.max(x, -1) : Math.min(x, 2) / 2;
        Feature lookup = new Feature.Lookup(1, new double[] {0.5, -1}, 2);
        DoubleUnaryOperator placed = code -> code < 0 || code >= 2 ? 2 : code < 1 ? 0.5 : -1;
        Kernel mapped = new Mapped(List.of(warp, lookup, new Feature.Copy(1)), new LaplaceL1());
        Kernel scaled = new Mapped(List.of(warp, new Feature.Copy(1)), new Polynomial(2, 1)).withLengthScale(2);
        Kernel projected = new Mapped(
                List.of(new Feature.Copy(3), new Feature.Copy(1)),
                new Projected(Matrix.ofRows(new double[] {2, -1}), new Gaussian()));
        Kernel mixed = new Projected(Matrix.ofRows(new double[] {1, 0.5}, new double[] {-2, 1}), new Matern(1.5));
        Kernel learned =
                new Mapped(List.of(warp, new Feature.Copy(2), new Feature.Copy(1)), mixed.withLengthScale(2, 4, 0.5));
        return Stream.of(
                new Case(
                        mapped,
                        byHand(1, x -> new double[] {warped.applyAsDouble(x[0]), placed.applyAsDouble(x[1])}),
                        new LaplaceL1()),
                new Case(scaled, byHand(0.5, x -> new double[] {warped.applyAsDouble(x[0] / 2)}), new Polynomial(2, 1)),
                new Case(projected, byHand(1, x -> new double[] {2 * x[3], -x[3]}), new Gaussian()),
                new Case(
                        learned,
                        byHand(2, x -> new double[] {
                            warped.applyAsDouble(x[0]) / 2 - x[2] / 2, warped.applyAsDouble(x[0]) / 4 + x[2] / 4
                        }),
                        new Matern(1.5)));
    }

    /** The given features of each row, followed by its second column, one-hot if categorical, times {@code height}. */
    private static Function<Points, Matrix> byHand(double height, UnaryOperator<double[]> features) {
        return points -> {
            Matrix oneHot = points.oneHot();
            double[][] rows = new double[points.rows()][];
            Arrays.setAll(
                    rows,
                    i -> DoubleStream.concat(
                                    Arrays.stream(features.apply(points.row(i))),
                                    Arrays.stream(oneHot.row(i), 1, 1 + Math.max(points.categories(1), 1))
                                            .map(cell -> height * cell))
                            .toArray());
            return Matrix.ofRows(rows);
        };
    }

    private static List<Kernel> plain() {
        Kernel own = (x, y) -> 1 / (1 + Metric.MANHATTAN.between(x, y));
        return List.of(
                new Gaussian().withLengthScale(1.5),
                new LaplaceL1().withLengthScale(3),
                new LaplaceL2(),
                new Matern(0.5),
                new Matern(1.5),
                new Matern(2.5).withLengthScale(2),
                new InverseMultiquadric(1, 0.5),
                new InverseMultiquadric(1.5, 0.75),
                new Linear(),
                new Polynomial(3, 1).withLengthScale(3),
                own.withLengthScale(2),
                new Gaussian()
                        .times(2)
                        .plus(new Linear().times(new LaplaceL1()))
                        .plus(own));
    }

    private static Matrix byDefinition(Case example, Points rows, Points centres) {
        Matrix x = example.seen.apply(rows);
        Matrix y = example.seen.apply(centres);
        Matrix matrix = new Matrix(x.rows(), y.rows());
        for (int i = 0; i < x.rows(); i++) {
            for (int j = 0; j < y.rows(); j++) {
                matrix.set(i, j, example.definition.value(x.row(i), y.row(j)));
            }
        }
        return matrix;
    }

    private static Matrix times(Matrix a, Matrix b) {
        Matrix product = new Matrix(a.rows(), b.columns());
        for (int i = 0; i < a.rows(); i++) {
            for (int o = 0; o < b.columns(); o++) {
                product.set(i, o, Metric.DOT_PRODUCT.between(a.row(i), b.column(o)));
            }
        }
        return product;
    }

    private static void assertClose(Matrix found, Matrix expected, double tolerance) {
        double size = Math.sqrt(expected.squaredNorm() / expected.data().length);
        assertThat(found.data()).containsExactly(expected.data(), within(tolerance * size));
    }

    @ParameterizedTest
    @MethodSource("kernels")
    void tilesAndProductsMatchTheDefinitionAtRaggedSizes(Case example) {
        Points centres = RandomRows.mixed(259, 1);
        Matrix v = RandomRows.normal(259, 3, 2);
        for (int count : new int[] {1, 6, 65}) {
            Points rows = RandomRows.mixed(count, 3);
            Matrix expected = byDefinition(example, rows, centres);
            Matrix targets = RandomRows.normal(count, 3, 4);
            double[] weights = Arrays.stream(targets.column(0)).map(Math::exp).toArray();
            for (Loops<?> loops : List.of(Loops.doubles(), Loops.floats())) {
                double tolerance = loops.bytes() == Double.BYTES ? 1e-12 : 5e-5;
                GramTiles<?> tiles = GramTiles.of(loops, example.kernel, centres);
                assertClose(tiles.withRows(rows).toMatrix(WORKERS), expected, tolerance);
                assertClose(KernelOperator.of(tiles.withRows(rows)).apply(v, WORKERS), times(expected, v), tolerance);
                NormalOperator normal = NormalOperator.of(tiles, rows, weights, targets);
                Matrix back = expected.scaledRows(weights).transposed();
                assertClose(normal.rightSide(WORKERS), times(back, targets), tolerance);
                assertClose(normal.apply(v, WORKERS), times(back, times(expected, v)), tolerance);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("kernels")
    void theMatrixIsSymmetricAndPositiveSemidefinite(Case example) {
        GramTiles<double[]> tiles = GramTiles.of(Loops.doubles(), example.kernel, RandomRows.mixed(150, 5));
        Matrix matrix = tiles.toMatrix(WORKERS);
        assertClose(matrix.transposed(), matrix, 1e-14);
        try (NativeMatrix<double[]> lower = NativeMatrix.allocate(Loops.doubles(), 150, 150)) {
            tiles.fillLower(lower, WORKERS);
            assertThat(tiles.diagonal()).containsExactly(lower.diagonal());
            lower.addToDiagonal(
                    Arrays.stream(tiles.diagonal()).map(cell -> 1e-10 * cell).toArray());
            assertThat(Cholesky.of(lower, WORKERS, Progress.SILENT)).isPresent();
        }
    }

    @ParameterizedTest
    @MethodSource("kernels")
    void sparseRowsGiveTheDenseValues(Case example) {
        Matrix values = RandomRows.normal(300, 12, 6);
        Arrays.setAll(values.data(), i -> values.data()[i] > 0.8 ? values.data()[i] - 1.5 : 0);
        Points dense = Points.of(values);
        Points rows = dense.select(Indices.range(0, 9));
        Matrix found = GramTiles.of(Loops.doubles(), example.kernel, SparsePoints.of(dense))
                .withRows(SparsePoints.of(rows))
                .toMatrix(WORKERS);
        assertClose(found, byDefinition(example, rows, dense), 1e-12);
    }

    @Test
    void theSymmetricProductIsThePlainOneOnAnyNumberOfThreads() {
        GramTiles<double[]> tiles = GramTiles.of(Loops.doubles(), new Gaussian(), RandomRows.mixed(1093, 7));
        Matrix v = RandomRows.normal(1093, 2, 8);
        Matrix found = KernelOperator.symmetric(tiles).apply(v, WORKERS);
        assertClose(found, KernelOperator.of(tiles).apply(v, WORKERS), 1e-13);
        assertThat(KernelOperator.symmetric(tiles).apply(v, Workers.inline())).isEqualTo(found);
    }

    @Test
    void aRowGetsTheSameBitsAloneAsInABatch() {
        Points rows = RandomRows.mixed(70, 9);
        KernelOperator.Evaluator function = KernelOperator.evaluator(
                GramTiles.of(Loops.doubles(), new Matern(1.5), RandomRows.mixed(300, 10)),
                RandomRows.normal(300, 2, 11));
        Matrix batch = function.at(rows, WORKERS);
        for (int i = 0; i < rows.rows(); i++) {
            assertThat(function.at(rows.select(new int[] {i}), WORKERS).data()).containsExactly(batch.row(i));
        }
    }
}
