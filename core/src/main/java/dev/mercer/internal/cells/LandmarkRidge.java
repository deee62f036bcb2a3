package dev.mercer.internal.cells;

import dev.mercer.internal.gram.GramTiles;
import dev.mercer.internal.loops.Blas;
import dev.mercer.internal.loops.Cholesky;
import dev.mercer.internal.loops.Loops;
import dev.mercer.internal.loops.NativeMatrix;
import dev.mercer.internal.ridge.DirectRidge;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import dev.mercer.solver.RidgeProblem;
import java.util.Arrays;

/**
 * Ridge among the functions on a few hundred landmarks, in one pass over the rows. What the landmarks leave unexplained of
 * a row counts as its noise (Snelson and Ghahramani 2006), so that rows far from them do not bend the fit.
 */
final class LandmarkRidge<A> implements AutoCloseable {
    private static final int CHUNK = 1024;

    private final Loops<A> loops;
    private final Kernel kernel;
    private final GramTiles<A> landmarks;
    private final int rank;
    private final int outputs;

    /** L⁻¹, where L·Lᵀ is the kernel among the landmarks. */
    private final NativeMatrix<A> whitening;

    /** [F y]ᵀ·W·[F y], for the whitened features F of the rows so far. */
    private final NativeMatrix<A> sums;

    LandmarkRidge(Loops<A> loops, Kernel kernel, Points points, int outputs) {
        this.loops = loops;
        this.kernel = kernel;
        this.outputs = outputs;
        landmarks = GramTiles.of(loops, kernel, points);
        rank = points.rows();
        whitening = NativeMatrix.allocate(loops, rank, rank);
        sums = NativeMatrix.allocate(loops, rank + outputs, rank + outputs);
        try {
            Cholesky.invertFactor(CellRidge.factor(landmarks, new double[rank], whitening));
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    /** Adds the {@code chosen} rows of a problem. */
    void add(RidgeProblem problem, int[] chosen) {
        try (NativeMatrix<A> space = NativeMatrix.allocate(loops, Math.min(CHUNK, chosen.length), rank + outputs)) {
            for (int from = 0; from < chosen.length; from += CHUNK) {
                RidgeProblem chunk =
                        problem.select(Arrays.copyOfRange(chosen, from, Math.min(from + CHUNK, chosen.length)));
                add(chunk, space.block(0, 0, chunk.rows(), rank + outputs));
            }
        }
    }

    private void add(RidgeProblem chunk, NativeMatrix<A> block) {
        NativeMatrix<A> features = block.block(0, 0, chunk.rows(), rank);
        landmarks.withRows(chunk.points()).fill(0, features, Workers.inline());
        Blas.multiplyTriangle(1, Blas.Side.RIGHT, whitening, Blas.Form.TRANSPOSED, features);
        double[] diagonal = GramTiles.of(loops, kernel, chunk.points()).diagonal();
        A line = loops.allocate(loops.padded(rank + outputs));
        A squares = loops.allocate((long) Loops.GROUP * loops.lanes());
        int[] starts = new int[Loops.GROUP];
        for (int row = 0; row < chunk.rows(); row++) {
            loops.fill(line, loops.padded(rank + outputs), 0);
            loops.fill(squares, loops.lanes(), 0);
            features.get(row, 0, line, 0, rank);
            loops.dots(line, starts, 0, loops.padded(rank), line, 0, squares, 0);
            double unexplained = Math.max(diagonal[row] - loops.total(squares, 0, loops.lanes()), 0);
            double noise =
                    chunk.noise() / chunk.weights()[row] + unexplained + CellRidge.rounding(loops) * diagonal[row];
            for (int output = 0; output < outputs; output++) {
                loops.set(line, rank + output, chunk.targets().get(row, output));
            }
            loops.sum(line, 1 / Math.sqrt(noise), line, 0, 0, line, rank + outputs);
            block.put(row, 0, line, 0, rank + outputs);
        }
        Blas.addSquare(1, block, Blas.Form.TRANSPOSED, 1, sums);
    }

    /** Adds the {@code chosen} rows, and solves after the {@code leading} ones as well as after all. */
    Nested<Matrix> solve(RidgeProblem problem, int[] chosen, int leading) {
        add(problem, Arrays.copyOf(chosen, leading));
        Matrix ofLeading = solve();
        add(problem, Arrays.copyOfRange(chosen, leading, chosen.length));
        return new Nested<>(leading < chosen.length ? solve() : ofLeading, ofLeading);
    }

    /** The landmarks' coefficients, for the rows so far. */
    Matrix solve() {
        Matrix right = sums.block(rank, 0, outputs, rank).toMatrix().transposed();
        double[] diagonal = sums.diagonal();
        A line = loops.allocate(rank);
        try (NativeMatrix<A> system = NativeMatrix.allocate(loops, rank, rank)) {
            Cholesky<A> factor = DirectRidge.withJitter(CellRidge.rounding(loops) / 10, 1, jitter -> {
                for (int row = 0; row < rank; row++) {
                    sums.get(row, 0, line, 0, row + 1);
                    loops.set(line, row, 1 + diagonal[row] * (1 + jitter));
                    system.put(row, 0, line, 0, row + 1);
                }
                return Cholesky.rough(system);
            });
            try (NativeMatrix<A> weights = NativeMatrix.of(loops, factor.solve(right))) {
                Blas.multiplyTriangle(1, Blas.Side.LEFT, whitening, Blas.Form.TRANSPOSED, weights);
                return weights.toMatrix();
            }
        }
    }

    @Override
    public void close() {
        whitening.close();
        sums.close();
    }
}
