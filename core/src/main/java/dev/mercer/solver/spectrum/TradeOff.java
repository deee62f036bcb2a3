package dev.mercer.solver.spectrum;

import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.internal.text.Setting;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Resources;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The trade between sample error and approximation error (Cucker and Smale 2002, Ch. II), measured on some rows. Each
 * penalty λ gives the least squares fit in a ball of the kernel's space. A smaller one buys a wider ball, which comes
 * nearer the truth and follows more of the noise. Errors are mean squared errors, summed over the outputs.
 *
 * @param eigenvalues all those of K/m, in descending order
 * @param path by descending λ
 * @param noise σ², estimated from the residuals of the best step. It includes whatever the kernel cannot express
 */
public record TradeOff(List<Double> eigenvalues, List<Step> path, double noise, Gains gains) {
    /** Each half must still leave a row out and keep two. */
    public static final int LEAST_ROWS = 6;

    /** Square matrices held at once: the kernel's, the decomposition's with its workspace, and those of the halves. */
    private static final double SQUARES_HELD = 9;

    /** The side of the largest square whose workspace LAPACK can index. */
    private static final int LARGEST_SQUARE = 30_000;

    /**
     * The fit at one penalty.
     *
     * @param radius its norm in the kernel's space
     * @param effectiveDimension Σ μ/(μ + λ) over the eigenvalues μ
     * @param variance (σ²/m) Σ (μ/(μ + λ))², the error that the noise in the targets adds at these rows
     * @param leaveOneOut the error of refits without each row, at the same product λm
     */
    public record Step(double lambda, double radius, double effectiveDimension, double variance, double leaveOneOut) {}

    /**
     * The shares by which two changes lower the least leave-one-out error of a random half of the rows; negative if they
     * raise it.
     *
     * @param moreRows adding the other half
     * @param richerKernel adding to the kernel a Laplace kernel of its own distances, which can follow any function
     *     of them
     */
    public record Gains(double moreRows, double richerKernel) {}

    public TradeOff {
        eigenvalues = List.copyOf(eigenvalues);
        path = List.copyOf(path);
    }

    /**
     * Takes time m³ and memory m², so give it a sample of a large table.
     *
     * @param intercept whether each fit first takes out the mean of its targets
     * @param lambda a penalty for the path to pass through, or 0
     */
    public static TradeOff of(
            Kernel kernel, Points points, Matrix targets, boolean intercept, double lambda, Resources resources) {
        int rows = points.rows();
        requireRows(rows, resources);
        if (targets.rows() != rows) {
            throw new InputException(rows + " rows cannot have " + targets.rows() + " targets");
        }
        Matrix gram =
                WeightedGram.of(kernel, points, Matrices.filled(rows, 1), false).dense(resources.workers());
        int[] order = Splitter.shuffle(rows, Purpose.unseeded());
        int[][] halves = {Arrays.copyOf(order, rows / 2), Arrays.copyOfRange(order, rows / 2, rows)};
        // A decomposition keeps to one thread, so those of the halves are made beside the whole one's.
        List<Smoother> fits = resources.workers().map(5, task -> {
            if (task == 0) {
                return new Smoother(gram, targets, intercept);
            }
            int[] half = halves[task % 2];
            Matrix own = gram.select(half).transposed().select(half);
            return new Smoother(task <= 2 ? own : enriched(own), targets.select(half), intercept);
        });
        List<Double> errors = resources.workers().map(4, i -> fits.get(i + 1).leastError(lambda) / 2);
        return along(fits.get(0), lambda, errors.get(0) + errors.get(1), errors.get(2) + errors.get(3));
    }

    /** Refuses too few rows, and too many. */
    public static void requireRows(int rows, Resources resources) {
        if (rows < LEAST_ROWS) {
            throw new InputException("the trade-off needs at least " + LEAST_ROWS + " rows, got " + rows);
        } else if (rows > mostRows(resources)) {
            throw InputException.of(
                    "the matrices of %s rows do not fit in %s MB of working memory; take at most %s or raise %s",
                    rows, resources.memoryBytes() >> 20, mostRows(resources), Setting.MEMORY);
        }
    }

    /** The most rows whose matrices fit in the working memory. */
    public static int mostRows(Resources resources) {
        return (int) Math.min(Math.sqrt(resources.memoryBytes() / (SQUARES_HELD * Double.BYTES)), LARGEST_SQUARE);
    }

    /** The step with the least leave-one-out error. */
    public Step best() {
        return Collections.min(path, Comparator.comparingDouble(Step::leaveOneOut));
    }

    /** Σ μ/(μ + λ) at any penalty. */
    public double effectiveDimension(double lambda) {
        KernelSpectrum.requirePenalty(lambda);
        return eigenvalues.stream()
                .mapToDouble(value -> value / (value + lambda))
                .sum();
    }

    private static TradeOff along(Smoother smoother, double anchor, double ofHalf, double ofRicherHalf) {
        double[] penalties = smoother.penalties(anchor);
        double[] errors = smoother.leaveOneOut(penalties);
        int best = Indices.sortedBy(errors.length, i -> errors[i])[0];
        double noise = smoother.noise(penalties[best]);
        int rows = smoother.eigenvalues().length;
        List<Step> path = IntStream.range(0, penalties.length)
                .mapToObj(i -> new Step(
                        penalties[i],
                        smoother.radius(penalties[i]),
                        smoother.freedom(penalties[i], 1),
                        noise * smoother.freedom(penalties[i], 2) / rows,
                        errors[i]))
                .toList();
        Gains gains = ofHalf > 0 ? new Gains(1 - errors[best] / ofHalf, 1 - ofRicherHalf / ofHalf) : new Gains(0, 0);
        return new TradeOff(Arrays.stream(smoother.eigenvalues()).boxed().toList(), path, noise, gains);
    }

    /** K + v exp(−d/s), for the distances d in the kernel's space, their root mean square s, and its variance v = s²/2. */
    private static Matrix enriched(Matrix gram) {
        int rows = gram.rows();
        Matrix squares = new Matrix(rows, rows);
        Arrays.setAll(squares.data(), cell -> {
            double diagonals = gram.get(cell / rows, cell / rows) + gram.get(cell % rows, cell % rows);
            return Math.max(0, diagonals - 2 * gram.data()[cell]);
        });
        double meanSquare = Math.max(Arrays.stream(squares.data()).average().orElseThrow(), Double.MIN_NORMAL);
        Matrix richer = gram.copy();
        richer.add(
                meanSquare / 2,
                new Matrix(
                        rows, rows, Matrices.map(squares.data(), square -> Math.exp(-Math.sqrt(square / meanSquare)))));
        return richer;
    }
}
