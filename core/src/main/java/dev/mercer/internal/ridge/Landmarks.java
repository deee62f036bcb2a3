package dev.mercer.internal.ridge;

import dev.mercer.internal.gram.GramTiles;
import dev.mercer.internal.gram.GramTiles.LineConsumer;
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
import java.util.Optional;
import java.util.function.DoubleFunction;

/** Features F with F·Fᵀ ≈ K: each row's projection on the span of a few landmark rows. */
public final class Landmarks {
    private static final int CHUNK = 512;

    /** Landmarks may coincide, which leaves their matrix singular. */
    private static final double LEAST_JITTER = 1e-10;

    private Landmarks() {}

    /** Hands each row's features to {@code consumer}, from several threads. */
    public static void forEachRow(
            Kernel kernel, Points landmarks, Points rows, Resources resources, LineConsumer<double[]> consumer) {
        int rank = landmarks.rows();
        GramTiles<double[]> square = GramTiles.of(kernel, landmarks);
        GramTiles<double[]> tiles = square.withRows(rows);
        double scale = DirectRidge.meanOf(square.diagonal());
        Resources silent = resources.withProgress(Progress.SILENT);
        try (NativeMatrix<double[]> matrix = NativeMatrix.allocate(Loops.doubles(), rank, rank)) {
            DoubleFunction<Optional<Cholesky<double[]>>> attempt =
                    jitter -> DirectRidge.factor(square, Matrices.filled(rank, jitter * scale), matrix, silent);
            NativeMatrix<double[]> inverse = Cholesky.invertFactor(DirectRidge.withJitter(LEAST_JITTER, 1, attempt));
            resources.workers().forEach((rows.rows() + CHUNK - 1) / CHUNK, chunk -> {
                int first = chunk * CHUNK;
                int height = Math.min(CHUNK, rows.rows() - first);
                try (NativeMatrix<double[]> block = NativeMatrix.allocate(Loops.doubles(), height, rank)) {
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
}
