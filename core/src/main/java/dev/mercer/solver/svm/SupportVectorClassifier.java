package dev.mercer.solver.svm;

import dev.mercer.internal.gram.GramTiles;
import dev.mercer.internal.loops.Loops;
import dev.mercer.internal.memory.Batched;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.svm.ClassSums;
import dev.mercer.internal.svm.FloatError;
import dev.mercer.internal.svm.SupportVectorMachine;
import dev.mercer.internal.svm.SvmTraining;
import dev.mercer.kernel.Gaussian;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One machine for each pair of classes. Each support vector is stored and evaluated once, with a coefficient against
 * every other class. The class with most votes wins, and the first among equals.
 *
 * <p>A class's score is its worst decision value against any other, which is positive exactly when it wins all its
 * votes. Where no class does, the vote's winner is lifted just above the rest.
 */
public final class SupportVectorClassifier implements SupportVectorMachine {
    /** The least lead of the winner's score, so that rounding never ties the probabilities. */
    public static final double LEAD = 1e-3;

    /** Rows are predicted in blocks of about this many decision values. */
    private static final int BLOCK_CELLS = 1 << 16;

    private final Kernel kernel;
    private final Points vectors;
    private final int[] counts;
    private final Matrix coefficients;
    private final double[] intercepts;
    private final Optional<SvmTraining> training;
    private volatile @Nullable ClassSums<?> sums;

    /**
     * A classifier in LIBSVM's layout.
     *
     * @param vectors the support vectors, class by class
     * @param counts how many each class has
     * @param coefficients for each vector, one against each other class in order; positive for the pair's first class
     * @param intercepts one for each pair, in the order (0, 1), (0, 2), …, (1, 2), …
     */
    public SupportVectorClassifier(
            Kernel kernel,
            Points vectors,
            int[] counts,
            Matrix coefficients,
            double[] intercepts,
            Optional<SvmTraining> training) {
        int classes = counts.length;
        if (classes < 1
                || Arrays.stream(counts).anyMatch(count -> count < 0)
                || Arrays.stream(counts).asLongStream().sum() != vectors.rows()
                || coefficients.rows() != vectors.rows()
                || coefficients.columns() != classes - 1
                || intercepts.length != classes * (classes - 1L) / 2) {
            throw new InputException("the support vectors, their coefficients and the intercepts do not match the "
                    + classes + " classes");
        }
        this.kernel = kernel;
        this.vectors = vectors;
        this.counts = counts.clone();
        this.coefficients = coefficients;
        this.intercepts = intercepts.clone();
        this.training = training;
    }

    @Override
    public Kernel kernel() {
        return kernel;
    }

    @Override
    public Points vectors() {
        return vectors;
    }

    public int[] counts() {
        return counts.clone();
    }

    public Matrix coefficients() {
        return coefficients;
    }

    public double[] intercepts() {
        return intercepts.clone();
    }

    @Override
    public Optional<SvmTraining> training() {
        return training;
    }

    @Override
    public int outputs() {
        return counts.length;
    }

    @Override
    public Matrix predict(Points points, Workers workers) {
        return Batched.map(points, workers, batch -> {
            Matrix scores = new Matrix(batch.rows(), counts.length);
            forEachRow(batch, workers, (decisions, row) -> score(decisions, scores.data(), row * counts.length));
            return scores;
        });
    }

    /** Each point's decision value for each pair of classes; a positive one votes for the pair's first class. */
    public Matrix decisionValues(Points points, Workers workers) {
        int pairs = intercepts.length;
        Matrix values = new Matrix(points.rows(), pairs);
        forEachRow(
                points, workers, (decisions, row) -> System.arraycopy(decisions, 0, values.data(), row * pairs, pairs));
        return values;
    }

    private void forEachRow(Points points, Workers workers, ObjIntConsumer<double[]> action) {
        GramTiles.requireColumns(points.columns(), vectors.columns());
        ClassSums<?> prepared = prepared();
        int height = Math.max(4, Math.min(64, BLOCK_CELLS / Math.max(intercepts.length, 1) / 4 * 4));
        workers.forEach((points.rows() + height - 1) / height, task -> {
            int first = task * height;
            double[][] block =
                    prepared.at(points.select(Indices.range(first, Math.min(points.rows(), first + height))));
            double[] decisions = new double[intercepts.length];
            for (int row = 0; row < block.length; row++) {
                decide(block[row], decisions);
                action.accept(decisions, first + row);
            }
        });
    }

    private ClassSums<?> prepared() {
        ClassSums<?> prepared = sums;
        if (prepared == null) {
            // Two threads may both prepare it; the results are equal.
            prepared = floatsSuffice()
                    ? new ClassSums<>(Loops.floats(), kernel, vectors, counts, coefficients)
                    : new ClassSums<>(Loops.doubles(), kernel, vectors, counts, coefficients);
            sums = prepared;
        }
        return prepared;
    }

    /**
     * Whether floats, which take half the time, err by less than training's tolerance. A Gaussian's values stay
     * below 1 for any row. A model from LIBSVM is always given doubles, to agree with it.
     */
    private boolean floatsSuffice() {
        if (training.isEmpty() || !(FloatError.unscaled(kernel) instanceof Gaussian)) {
            return false;
        }
        // The coefficients of a pair add up, in absolute value, to ‖w‖²/2 less the dual objective.
        double[] norms = training.get().norms();
        double[] objectives = training.get().objectives();
        double largest = 0;
        for (int pair = 0; pair < norms.length; pair++) {
            largest = Math.max(largest, norms[pair] * norms[pair] / 2 - objectives[pair]);
        }
        return FloatError.of(kernel, vectors) * largest < Svm.TOLERANCE;
    }

    private void decide(double[] classSums, double[] decisions) {
        int rivals = counts.length - 1;
        for (int a = 0, pair = 0; a < rivals; a++) {
            for (int b = a + 1; b <= rivals; b++, pair++) {
                decisions[pair] = classSums[a * rivals + b - 1] + classSums[b * rivals + a] + intercepts[pair];
            }
        }
    }

    private void score(double[] decisions, double[] scores, int offset) {
        int classes = counts.length;
        int[] votes = new int[classes];
        Arrays.fill(scores, offset, offset + classes, classes == 1 ? 1 : Double.POSITIVE_INFINITY);
        for (int a = 0, pair = 0; a < classes; a++) {
            for (int b = a + 1; b < classes; b++, pair++) {
                votes[decisions[pair] > 0 ? a : b]++;
                scores[offset + a] = Math.min(scores[offset + a], decisions[pair]);
                scores[offset + b] = Math.min(scores[offset + b], -decisions[pair]);
            }
        }
        int winner = 0;
        for (int c = 1; c < classes; c++) {
            winner = votes[c] > votes[winner] ? c : winner;
        }
        for (int c = 0; c < classes; c++) {
            if (c != winner) {
                double rival = scores[offset + c];
                scores[offset + winner] =
                        Math.max(scores[offset + winner], rival + LEAD * Math.max(1, Math.abs(rival)));
            }
        }
    }
}
