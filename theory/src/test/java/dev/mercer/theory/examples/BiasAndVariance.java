package dev.mercer.theory.examples;

import dev.mercer.internal.drawing.LineChart;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.solver.linear.DirichletBasis;
import dev.mercer.solver.linear.LeastSquares;
import dev.mercer.theory.approximation.BestDimension;
import dev.mercer.theory.approximation.DirichletApproximation;
import dev.mercer.theory.approximation.Distortion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Draws the true approximation and sample errors of least squares beside their bounds, as the space grows. The law has x
 * uniform on [0, 1] and y = x(1 − x) plus uniform noise, and the space is spanned by the first N sines. Since those are
 * orthonormal, both true errors are sums over coefficients.
 */
public final class BiasAndVariance {
    private static final int ROWS = 20_000;
    private static final int SAMPLES = 5;
    private static final double NOISE_BOUND = 0.1;
    private static final double NOISE = NOISE_BOUND * NOISE_BOUND / 3;

    private BiasAndVariance() {}

    /** Writes the picture to the file named first, or to bias-and-variance.svg. */
    public static void main(String[] args) throws IOException {
        Files.writeString(Path.of(args.length > 0 ? args[0] : "bias-and-variance.svg"), chart().svg());
    }

    static LineChart chart() {
        // The gradient 1 − 2x has the squared norm 1/3.
        DirichletApproximation theorem1 = new DirichletApproximation(1, 1, Distortion.NONE, Math.sqrt(1.0 / 3), NOISE);
        double radius = theorem1.sufficientRadius();
        BestDimension bounds = new BestDimension(theorem1, radius, radius + 0.25 + NOISE_BOUND, ROWS, 0.05);
        return new LineChart(
                        "Least squares in N sines on 20,000 rows: true errors and their bounds",
                        "dimension N",
                        "mean squared error above the noise",
                        new double[] {1, 2, 3, 5, 7, 10, 15, 22, 32})
                .solid("approximation error", n -> approximationError((int) n))
                .dashed("Theorem 1", n -> bounds.at(n).approximationError() - NOISE)
                .solid(
                        "sample error, mean of 5",
                        n -> IntStream.range(0, SAMPLES)
                                .mapToDouble(seed -> sampleError((int) n, seed))
                                .average()
                                .orElseThrow())
                .dashed("Theorem C*, 95% sure", n -> bounds.at(n).sampleError());
    }

    /** The coefficient of x(1 − x) on √2 sin kπx. */
    private static double coefficient(int k) {
        return k % 2 == 0 ? 0 : 4 * Math.sqrt(2) / Math.pow(k * Math.PI, 3);
    }

    private static double approximationError(int n) {
        return IntStream.range(n + 1, 10_000)
                .mapToDouble(k -> Math.pow(coefficient(k), 2))
                .sum();
    }

    private static double sampleError(int n, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double[] x = random.doubles(ROWS).toArray();
        double[] y = Arrays.stream(x)
                .map(at -> at * (1 - at) + random.nextDouble(-NOISE_BOUND, NOISE_BOUND))
                .toArray();
        Matrix fitted = LeastSquares.of(
                        new DirichletBasis(new double[] {1}, n), Points.of(Matrix.ofColumn(x)), Matrix.ofColumn(y))
                .minimumNorm()
                .coefficients();
        return IntStream.range(0, n)
                .mapToDouble(j -> Math.pow(fitted.get(j, 0) - coefficient(j + 1), 2))
                .sum();
    }
}
