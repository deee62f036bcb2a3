package dev.mercer.solver.spectrum;

import dev.mercer.internal.loops.Lapack;
import dev.mercer.internal.loops.Lapack.Eigenpairs;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Resources;
import java.util.Arrays;

/**
 * The leading eigenpairs of a matrix known by its products. Each pass adds the residuals of the unconverged Ritz vectors
 * to an orthonormal basis, which restarts from its best vectors when it is full.
 *
 * @param vectors one in each row
 */
@SuppressWarnings("ArrayRecordComponent")
record BlockKrylov(double[] values, Matrix vectors, boolean converged) {
    /** The basis holds at most this many vectors for each one wanted. */
    static final int DEPTH = 6;

    /** An eigenvalue is within its residual's norm of the truth, and typically within its square. */
    private static final double TOLERANCE = 1e-6;

    private static final double ROUNDING = 1e-13;
    private static final int MAX_PASSES = 100;

    /** Finds {@code wanted} pairs from the rows of {@code start}, of which there are at least as many. */
    static BlockKrylov solve(WeightedGram gram, Matrix start, int wanted, Resources resources) {
        int block = start.rows();
        Matrix basis = orthonormal(start);
        Matrix images = gram.apply(basis, resources.workers());
        for (int pass = 1; ; pass++) {
            Eigenpairs ritz = Lapack.eigenpairs(Matrices.rowProducts(basis, images));
            Matrix rotation = ritz.vectors().transposed();
            double[] values = Arrays.copyOf(ritz.values(), wanted);
            Matrix leading = Matrices.rows(rotation, 0, wanted);
            Matrix vectors = Matrices.product(leading, basis);
            Matrix residuals = Matrices.product(leading, images).minus(vectors.scaledRows(values));
            double rounding = ROUNDING * gram.uncentredTrace();
            int[] open = Indices.where(
                    wanted, k -> Matrices.norm(residuals.row(k)) > TOLERANCE * Math.abs(values[k]) + rounding);
            if (open.length == 0 || pass == MAX_PASSES) {
                return new BlockKrylov(values, vectors, open.length == 0);
            }
            resources.progress().update("eigenvalues", 1 - (double) open.length / wanted);
            if (basis.rows() + open.length > DEPTH * block) {
                Matrix best = Matrices.rows(rotation, 0, 2 * block);
                basis = Matrices.product(best, basis);
                images = Matrices.product(best, images);
            }
            // Twice, since nearly dependent residuals lose their orthogonality to the basis in being normalised.
            Matrix fresh = beyond(basis, beyond(basis, residuals.select(open)));
            images = Matrices.stack(images, gram.apply(fresh, resources.workers()));
            basis = Matrices.stack(basis, fresh);
        }
    }

    private static Matrix beyond(Matrix basis, Matrix vectors) {
        vectors.add(-1, Matrices.product(Matrices.rowProducts(vectors, basis), basis));
        return orthonormal(vectors);
    }

    private static Matrix orthonormal(Matrix vectors) {
        return Lapack.orthonormal(vectors.transposed()).transposed();
    }
}
