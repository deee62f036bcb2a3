package dev.mercer.internal.search.descent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.internal.gram.GramTiles;
import dev.mercer.internal.kernel.Kernels;
import dev.mercer.internal.loops.Loops;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Sampling;
import dev.mercer.internal.search.descent.TermShape.Columns;
import dev.mercer.internal.search.descent.TermShape.Freedom;
import dev.mercer.kernel.ProfileKernel;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import dev.mercer.testing.RandomRows;
import dev.mercer.tuning.TrainingSet;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import org.hipparchus.linear.CholeskyDecomposition;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every parameter's slope against central differences of the loss, which Hipparchus computes from the definition. */
class CandidateTest {
    private static final int ROWS = 90;
    private static final int BLOCK = 27;
    private static final double STEP = 1e-6;

    @ParameterizedTest
    @CsvSource({
        "laplace-l1,MIXED,likelihood",
        "matern32,MIXED,likelihood",
        "gaussian,SEPARATE,grouped",
        "laplace-l2,TIED,squares",
        "matern52,MIXED,classes"
    })
    void slopesMatchFiniteDifferences(String kernel, Freedom freedom, String objective) {
        TrainingSet rows = rows(objective);
        List<Quantiles> quantiles = IntStream.range(0, 4)
                .mapToObj(j -> Quantiles.of(rows.points(), j, 5))
                .toList();
        List<TermShape> shapes = List.of(
                new TermShape((ProfileKernel) Kernels.named(kernel), Columns.WARPS, freedom),
                new TermShape((ProfileKernel) Kernels.named("polynomial", 1), Columns.VALUES, Freedom.SEPARATE));
        Candidate candidate = new Candidate(shapes, rows, quantiles, Indices.range(0, 4), 1, false);
        Parameters parameters = candidate.parameters();
        Matrix start = RandomRows.normal(parameters.count(), 1, 5);
        IntStream.range(0, parameters.count()).forEach(p -> parameters.set(p, 0.2 * start.get(p, 0)));
        BlockLoss loss = switch (objective) {
            case "squares" -> new BlockLoss.SquaredError();
            case "classes" -> new BlockLoss.CrossEntropy(rows.means());
            default -> new BlockLoss.Likelihood(1);
        };
        try (BlockSystem<?> system = new BlockSystem<>(Loops.doubles(), BLOCK)) {
            candidate.addSlopes(Indices.range(0, BLOCK), system, loss);
        }
        DoubleSupplier value = () -> loss(candidate, rows, objective);
        double largest = 0;
        for (int p = 0; p < parameters.count(); p++) {
            double at = parameters.get(p);
            parameters.set(p, at + STEP);
            double above = value.getAsDouble();
            parameters.set(p, at - STEP);
            double slope = (above - value.getAsDouble()) / (2 * STEP);
            parameters.set(p, at);
            assertThat(parameters.slope(p)).as("parameter %d", p).isCloseTo(slope, within(2e-6));
            largest = Math.max(largest, Math.abs(slope));
        }
        assertThat(largest).isGreaterThan(1e-2);
    }

    private static TrainingSet rows(String objective) {
        Points points = RandomRows.mixed(ROWS, 1);
        Matrix targets = RandomRows.targets(points, x -> Math.sin(x[0]) + x[1] + x[2] * x[3], 0.2, 2);
        boolean classes = objective.equals("classes");
        Matrix indicators = new Matrix(ROWS, 3);
        IntStream.range(0, ROWS).forEach(i -> indicators.set(i, Math.min(Math.max((int) targets.get(i, 0), 0), 2), 1));
        Sampling sampling = objective.equals("grouped")
                ? Sampling.independent(ROWS)
                        .withGroups(IntStream.range(0, ROWS).map(i -> i % 10).toArray())
                : Sampling.independent(ROWS);
        double[] weights = IntStream.range(0, ROWS).mapToDouble(i -> 1 + i % 3).toArray();
        return new TrainingSet(points, classes ? indicators : targets, weights, sampling, classes);
    }

    private static double loss(Candidate candidate, TrainingSet rows, String objective) {
        int[] block = Indices.range(0, BLOCK);
        Matrix kernel = GramTiles.of(
                        Loops.doubles(), candidate.kernel(), rows.points().select(block))
                .toMatrix(Workers.inline());
        RealMatrix g = MatrixUtils.createRealMatrix(
                IntStream.of(block).mapToObj(kernel::row).toArray(double[][]::new));
        for (int i = 0; i < BLOCK; i++) {
            g.addToEntry(i, i, candidate.rowNoise() / rows.weights()[i]);
            for (int j = i % 10; j < BLOCK; j += 10) {
                g.addToEntry(i, j, candidate.groupNoise());
            }
        }
        Matrix centred = rows.targets().shifted(-1, rows.means());
        RealMatrix y = MatrixUtils.createRealMatrix(
                IntStream.of(block).mapToObj(centred::row).toArray(double[][]::new));
        CholeskyDecomposition factor = new CholeskyDecomposition(g, 1e-10, 1e-14);
        RealMatrix inverse = factor.getSolver().getInverse();
        RealMatrix a = inverse.multiply(y);
        double squares = 0;
        double entropy = 0;
        for (int i = 0; i < BLOCK; i++) {
            double[] residual =
                    a.getRowVector(i).mapDivide(inverse.getEntry(i, i)).toArray();
            double[] truth = rows.targets().row(i);
            double[] odds = IntStream.range(0, truth.length)
                    .mapToDouble(o -> Math.exp(4 * (truth[o] - residual[o])))
                    .toArray();
            squares += residual[0] * residual[0];
            for (int o = 0; o < truth.length; o++) {
                entropy -= truth[o] * Math.log(odds[o] / Arrays.stream(odds).sum()) / BLOCK;
            }
        }
        return switch (objective) {
            case "squares" -> Math.log(squares) / 2;
            case "classes" -> entropy;
            default -> (Math.log(y.transpose().multiply(a).getTrace()) + Math.log(factor.getDeterminant()) / BLOCK) / 2;
        };
    }
}
