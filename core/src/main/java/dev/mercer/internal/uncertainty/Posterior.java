package dev.mercer.internal.uncertainty;

import dev.mercer.internal.gram.GramTiles;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.memory.Batched;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.kernel.Composite;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import dev.mercer.solver.KernelExpansion;
import dev.mercer.tuning.Recipe;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What a kernel's posterior variance adds to a row's usual squared error, as a multiple of that error: clip({@code factor} ·
 * ({@code usual} − ‖w(x)‖²), 0, {@code most}). The variance is k(x, x) − ‖w(x)‖², given the few rows on which w rests.
 *
 * @param whitened w, with an output for each of those rows
 */
public record Posterior(KernelExpansion whitened, double usual, double factor, double most) {
    /** Each prediction costs half the square of this. */
    private static final int MOST_ROWS = 128;

    /** Less noise than this share of the prior variance would leave the posterior one to rounding. */
    private static final double LEAST_NOISE = 1e-6;

    /** A posterior, and what it adds for each row that it was chosen from, when that row is left out. */
    @SuppressWarnings("ArrayRecordComponent")
    record Fitted(Posterior posterior, double[] leftOut) {}

    /**
     * Takes in turn the row that the others say least about. Empty if no part of the kernel has the same variance everywhere.
     *
     * @param rows independent ones
     * @param unexplained the target's variance over the mean squared error, less 1: what is added for a row like no other
     */
    static Optional<Fitted> fit(Recipe.Member member, Points rows, double unexplained, double most) {
        List<Kernel> parts =
                member.kernel() instanceof Composite.Sum sum ? List.copyOf(sum.parts()) : List.of(member.kernel());
        return parts.stream()
                .filter(part -> isStationary(part, rows))
                .reduce(Kernel::plus)
                .map(kernel -> fit(kernel, member.noise(), rows, unexplained, most));
    }

    private static boolean isStationary(Kernel kernel, Points rows) {
        DoubleSummaryStatistics diagonal = Arrays.stream(GramTiles.of(
                                kernel, rows.select(Indices.range(0, Math.min(rows.rows(), MOST_ROWS))))
                        .diagonal())
                .summaryStatistics();
        return diagonal.getMin() > (1 - LEAST_NOISE) * diagonal.getMax();
    }

    private static Fitted fit(Kernel kernel, double givenNoise, Points rows, double unexplained, double most) {
        int count = Math.min(rows.rows(), MOST_ROWS);
        GramTiles<double[]> tiles = GramTiles.of(kernel, rows);
        double prior = GramTiles.of(kernel, rows.select(new int[1])).diagonal()[0];
        double noise = Math.max(givenNoise, LEAST_NOISE * prior);
        double[] variances = Matrices.filled(rows.rows(), prior);
        int[] chosen = new int[count];
        // Row m holds output m: its value at every row, and then its coefficients.
        double[][] outputs = new double[count][];
        for (int m = 0; m < count; m++) {
            int pivot = IntStream.range(0, variances.length)
                    .reduce((a, b) -> variances[b] > variances[a] ? b : a)
                    .orElseThrow();
            double[] output = Arrays.copyOf(
                    tiles.between(new int[] {pivot}, tiles, Indices.range(0, rows.rows()))
                            .toMatrix(Workers.inline())
                            .data(),
                    rows.rows() + count);
            output[rows.rows() + m] = 1;
            for (int earlier = 0; earlier < m; earlier++) {
                new Matrix(1, output.length, output)
                        .add(-outputs[earlier][pivot], new Matrix(1, output.length, outputs[earlier]));
            }
            double scale = 1 / Math.sqrt(Math.max(variances[pivot], 0) + noise);
            outputs[m] = Matrices.map(output, cell -> cell * scale);
            for (int row = 0; row < variances.length; row++) {
                variances[row] -= outputs[m][row] * outputs[m][row];
            }
            chosen[m] = pivot;
            variances[pivot] = Double.NEGATIVE_INFINITY;
        }
        Matrix coefficients = Matrices.columns(Matrix.ofRows(outputs), rows.rows(), rows.rows() + count);
        double[] inverseDiagonal = coefficients.columnDots(coefficients);
        double ofTheRest = Arrays.stream(variances).max().orElseThrow();
        for (int m = 0; m < count; m++) {
            variances[chosen[m]] = Math.max(1 / inverseDiagonal[m] - noise, 0);
        }
        double median = Arrays.stream(variances).sorted().toArray()[variances.length / 2];
        // Rows that w does not rest on are better known than it can tell, so only what passes them all is news.
        double usual = Math.max(median, ofTheRest);
        double factor =
                Math.max(1 / (noise + median), count == rows.rows() ? 0 : unexplained / Math.max(prior - usual, noise));
        Posterior posterior = new Posterior(
                new KernelExpansion(kernel, rows.select(chosen), coefficients.transposed(), new double[count]),
                prior - usual,
                factor,
                most);
        return new Fitted(
                posterior,
                Matrices.map(variances, variance -> count == rows.rows() ? posterior.added(prior - variance) : 0));
    }

    double[] added(Points points, Workers workers) {
        double[] added = new double[points.rows()];
        Batched.forEach(points, workers, (batch, first) -> {
            Matrix outputs = whitened.predict(batch, Workers.inline()).transposed();
            System.arraycopy(Matrices.map(outputs.columnDots(outputs), this::added), 0, added, first, batch.rows());
        });
        return added;
    }

    private double added(double explained) {
        return Math.max(0, Math.min(most, factor * (usual - explained)));
    }
}
