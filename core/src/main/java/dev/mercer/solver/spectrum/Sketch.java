package dev.mercer.solver.spectrum;

import dev.mercer.internal.gram.GramTiles;
import dev.mercer.internal.loops.Blas;
import dev.mercer.internal.loops.Lapack;
import dev.mercer.internal.loops.Lapack.Eigenpairs;
import dev.mercer.internal.loops.Loops;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.loops.NativeMatrix;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Resources;
import dev.mercer.numeric.Workers;
import java.util.Arrays;
import java.util.List;

/**
 * Nyström's approximation of a {@link WeightedGram}: the features are projected on the span of some landmarks' features.
 * What is left out is positive semidefinite, so each true eigenvalue lies between the sketch's and that plus {@code
 * missing}.
 *
 * @param directions the principal directions, one in each column, as coefficients on the landmarks; each has norm 1 in
 *     the kernel's space
 * @param missing the trace of what is left out, or if centred an upper bound on it
 */
@SuppressWarnings("ArrayRecordComponent")
record Sketch(double[] eigenvalues, Points landmarks, Matrix directions, double missing) {
    /** Directions weaker than this share of the strongest would magnify the rounding of KᵀK past 1e-8. */
    private static final double WEAKEST = 1e-8;

    private static final int BLOCK = 256;
    private static final int SLICES = 8;

    static Sketch of(WeightedGram gram, int size, Resources resources) {
        int[] chosen = Splitter.draw(gram.size(), size, Purpose.unseeded());
        Points landmarks = gram.nodes().select(chosen);
        Matrix frame = frame(GramTiles.of(gram.kernel(), landmarks).toMatrix(resources.workers()));
        int rank = frame.columns();
        if (rank == 0) {
            return new Sketch(new double[0], landmarks, frame, gram.uncentredTrace());
        }
        Matrix moments = moments(gram, gram.tiles().toRows(chosen), resources);
        Matrix rows = frame.transposed();
        Matrix second = Matrices.columns(Matrices.rows(moments, 0, size), 0, size);
        Matrix covariance = Matrices.rowProducts(Matrices.product(rows, second), rows);
        double kept = 0;
        for (int j = 0; j < rank; j++) {
            kept += covariance.get(j, j);
        }
        if (gram.centred()) {
            Matrix sum = Matrices.rowProducts(rows, Matrices.columns(Matrices.rows(moments, size, size + 1), 0, size));
            covariance.add(-1 / gram.mass(), Matrices.rowProducts(sum, sum));
        }
        Eigenpairs pairs = Lapack.eigenpairs(covariance);
        double missing = Math.max(gram.uncentredTrace() - kept, 0);
        return new Sketch(pairs.values(), landmarks, Matrices.product(frame, pairs.vectors()), missing);
    }

    /** Coefficients of an orthonormal basis of the landmarks' span. */
    private static Matrix frame(Matrix landmarkGram) {
        Eigenpairs pairs = Lapack.eigenpairs(landmarkGram);
        double floor = Math.max(WEAKEST * pairs.values()[0], 0);
        double[] factors = KernelSpectrum.inverseRoots(
                Arrays.stream(pairs.values()).filter(value -> value > floor).toArray());
        return Matrices.scaleColumns(Matrices.columns(pairs.vectors(), 0, factors.length), factors);
    }

    /** Σ wᵢzᵢzᵢᵀ, where zᵢ is node i's kernel values at the landmarks, followed by 1. */
    private static Matrix moments(WeightedGram gram, GramTiles<double[]> tiles, Resources resources) {
        int width = tiles.centres() + 1;
        List<Matrix> parts = resources.workers().map(SLICES, slice -> {
            try (NativeMatrix<double[]> sum = NativeMatrix.allocate(Loops.doubles(), width, width);
                    NativeMatrix<double[]> block = NativeMatrix.allocate(Loops.doubles(), BLOCK, width)) {
                double[] scaled = new double[width];
                for (int from = slice * BLOCK; from < gram.size(); from += SLICES * BLOCK) {
                    int first = from;
                    int height = Math.min(BLOCK, gram.size() - from);
                    tiles.forEachLine(first, first + height, false, Workers.inline(), (row, line) -> {
                        double root = gram.roots()[row];
                        for (int j = 0; j < width - 1; j++) {
                            scaled[j] = root * line[j];
                        }
                        scaled[width - 1] = root;
                        block.put(row - first, 0, scaled, 0, width);
                    });
                    Blas.addSquare(1, block.block(0, 0, height, width), Blas.Form.TRANSPOSED, 1, sum);
                }
                return sum.toMatrix();
            }
        });
        Matrix total = new Matrix(width, width);
        parts.forEach(part -> total.add(1, part));
        for (int i = 0; i < width; i++) {
            for (int j = 0; j < i; j++) {
                total.set(j, i, total.get(i, j));
            }
        }
        return total;
    }
}
