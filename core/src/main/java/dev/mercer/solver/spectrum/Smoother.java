package dev.mercer.solver.spectrum;

import dev.mercer.internal.loops.Lapack;
import dev.mercer.internal.loops.Lapack.Eigenpairs;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.numeric.Matrix;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Ridge regression on rows of equal weight at any penalty, from one eigendecomposition of K/m. */
final class Smoother {

    /** Below this share of the largest eigenvalue, a penalty is lost in the decomposition's rounding. */
    private static final double LEAST_PENALTY = 1e-12;

    private final int rows;
    private final double[] eigenvalues;
    private final Matrix vectors;
    private final Matrix squaredVectors;
    private final Matrix targets;
    private final boolean intercept;

    /** One row for each output, and a last for a column of ones, in the eigenvectors' coordinates. */
    private final Matrix projections;

    /** The targets' squared length along each eigenvector. */
    private final double[] energies;

    /** {@code gram} is K. With an {@code intercept}, each fit first takes out the mean of its own rows. */
    Smoother(Matrix gram, Matrix targets, boolean intercept) {
        rows = gram.rows();
        this.intercept = intercept;
        double[] ones = Matrices.filled(rows, 1);
        this.targets = intercept ? targets.shifted(-1, targets.columnMeans(ones)) : targets;
        Eigenpairs pairs = Lapack.eigenpairs(gram);
        double zero = Math.max(Math.sqrt(rows) * Math.ulp(1.0) * pairs.values()[0], 0);
        eigenvalues = Matrices.map(pairs.values(), value -> value > zero ? value / rows : 0);
        vectors = pairs.vectors();
        squaredVectors = new Matrix(rows, rows, Matrices.map(vectors.data(), value -> value * value));
        projections = Matrices.product(Matrices.stack(this.targets.transposed(), Matrix.ofRows(ones)), vectors);
        Matrix ofTargets = Matrices.rows(projections, 0, targets.columns());
        energies = ofTargets.columnDots(ofTargets);
    }

    double[] eigenvalues() {
        return eigenvalues;
    }

    /** Descending half decades through {@code anchor}, from above the largest eigenvalue to below the least. */
    double[] penalties(double anchor) {
        double largest = eigenvalues[0] > 0 ? eigenvalues[0] : 1;
        double least =
                Arrays.stream(eigenvalues).filter(value -> value > 0).min().orElse(largest);
        double floor = LEAST_PENALTY * largest;
        double through = anchor >= floor && anchor <= largest / LEAST_PENALTY ? anchor : largest;
        double bottom = Math.max(floor, Math.min(least / 100, through / 10));
        int first = (int) Math.ceil(2 * Math.log10(Math.max(10 * largest / through, 1)) - 1e-9);
        return IntStream.iterate(first, step -> step - 1)
                .mapToDouble(step -> through * Math.pow(10, step / 2.0))
                .takeWhile(lambda -> lambda >= bottom * (1 - 1e-9))
                .toArray();
    }

    /** ‖f‖ in the kernel's space, over all outputs. */
    double radius(double lambda) {
        return Math.sqrt(sum(j -> eigenvalues[j] * energies[j] / Math.pow(eigenvalues[j] + lambda, 2)) / rows);
    }

    /** Σ (μ/(μ + λ))ᵖ. */
    double freedom(double lambda, int power) {
        return sum(j -> Math.pow(eigenvalues[j] / (eigenvalues[j] + lambda), power));
    }

    /** The squared residuals over their degrees of freedom, tr (I − H)²: the noise, plus the bias at this penalty. */
    double noise(double lambda) {
        IntToDoubleFunction left = j -> Math.pow(lambda / (eigenvalues[j] + lambda), 2);
        return sum(j -> left.applyAsDouble(j) * energies[j]) / sum(left);
    }

    /** At each penalty, the mean squared error of each row's prediction by the others, at the same product λm. */
    double[] leaveOneOut(double[] penalties) {
        // A product costs mostly the reading of the eigenvectors, so it serves as many penalties as fill a square.
        int together = Math.max(1, rows / projections.rows());
        return IntStream.iterate(0, first -> first < penalties.length, first -> first + together)
                .mapToObj(first -> Arrays.copyOfRange(penalties, first, Math.min(first + together, penalties.length)))
                .flatMapToDouble(this::errors)
                .toArray();
    }

    private DoubleStream errors(double[] penalties) {
        List<double[]> gains = Arrays.stream(penalties)
                .mapToObj(lambda -> Matrices.map(eigenvalues, value -> lambda / (value + lambda)))
                .toList();
        Matrix shrunk = gains.stream()
                .map(own -> Matrices.scaleColumns(projections, own))
                .reduce(Matrices::stack)
                .orElseThrow();
        Matrix residuals = Matrices.rowProducts(shrunk, vectors);
        Matrix unfitted = Matrices.rowProducts(Matrix.ofRows(gains.toArray(double[][]::new)), squaredVectors);
        int outputs = targets.columns();
        return IntStream.range(0, penalties.length)
                .mapToDouble(step -> sum(row -> {
                    int first = step * (outputs + 1);
                    // Without a row the mean moves away from it, and the ones' residual is the mean's weight there.
                    double ofMean = intercept ? residuals.get(first + outputs, row) / (rows - 1) : 0;
                    double squares = 0;
                    for (int k = 0; k < outputs; k++) {
                        double error = (residuals.get(first + k, row) + ofMean * targets.get(row, k))
                                / unfitted.get(step, row);
                        squares += error * error;
                    }
                    return squares / rows;
                }));
    }

    /** The least {@link #leaveOneOut} error along the path. */
    double leastError(double anchor) {
        return Arrays.stream(leaveOneOut(penalties(anchor))).min().orElseThrow();
    }

    private double sum(IntToDoubleFunction term) {
        return IntStream.range(0, rows).mapToDouble(term).sum();
    }
}
