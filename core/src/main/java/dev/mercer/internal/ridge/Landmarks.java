package dev.mercer.internal.ridge;

import dev.mercer.internal.gram.GramTiles;
import dev.mercer.internal.loops.Blas;
import dev.mercer.internal.loops.Blas.Form;
import dev.mercer.internal.loops.Blas.Side;
import dev.mercer.internal.loops.Cholesky;
import dev.mercer.internal.loops.Loops;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.loops.NativeMatrix;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Progress;
import dev.mercer.numeric.Resources;
import dev.mercer.numeric.Workers;

/** Features F with F·Fᵀ ≈ K: each row's projection on the span of a few landmark rows. */
public final class Landmarks {
    private static final int CHUNK = 512;

    /** Landmarks may coincide, which leaves their matrix singular. */
    private static final double LEAST_JITTER = 1e-10;

    private Landmarks() {}

    /** Hands each row's features to {@code consumer}, from several threads. */
    public static void forEachRow(
            Kernel kernel,
            Points landmarks,
            Points rows,
            Resources resources,
            GramTiles.LineConsumer<double[]> consumer) {
        Loops<double[]> loops = Loops.doubles();
        int rank = landmarks.rows();
        GramTiles<double[]> square = GramTiles.of(loops, kernel, landmarks);
        GramTiles<double[]> tiles = square.withRows(rows);
        try (NativeMatrix<double[]> matrix = NativeMatrix.allocate(loops, rank, rank)) {
            NativeMatrix<double[]> inverse = Cholesky.invertFactor(factor(square, matrix, resources));
            resources.workers().forEach((rows.rows() + CHUNK - 1) / CHUNK, chunk -> {
                int first = chunk * CHUNK;
                try (NativeMatrix<double[]> block =
                        NativeMatrix.allocate(loops, Math.min(CHUNK, rows.rows() - first), rank)) {
                    tiles.fill(first, block, Workers.inline());
                    Blas.multiplyTriangle(1, Side.RIGHT, inverse, Form.TRANSPOSED, block);
                    double[] line = new double[rank];
                    for (int i = 0; i < block.rows(); i++) {
                        block.get(i, 0, line, 0, rank);
                        consumer.accept(first + i, line);
                    }
                }
            });
        }
    }

    private static Cholesky<double[]> factor(
            GramTiles<double[]> square, NativeMatrix<double[]> matrix, Resources resources) {
        double scale = DirectRidge.meanOf(square.diagonal());
        Resources silent = resources.withProgress(Progress.SILENT);
        return DirectRidge.withJitter(
                LEAST_JITTER,
                1,
                jitter -> DirectRidge.factor(square, Matrices.filled(square.rows(), jitter * scale), matrix, silent));
    }
}
