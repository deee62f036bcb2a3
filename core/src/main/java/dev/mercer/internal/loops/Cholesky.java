package dev.mercer.internal.loops;

import dev.mercer.internal.loops.Blas.Form;
import dev.mercer.internal.loops.Blas.Side;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Progress;
import dev.mercer.numeric.Workers;
import java.util.Arrays;
import java.util.Optional;

/** G = L·Lᵀ for a positive definite G. The factor lives in the matrix that held G, which its owner closes. */
public final class Cholesky<A> {
    private static final int LARGE_BLOCK = 512;
    private static final int SMALL_BLOCK = 128;
    private static final int SMALLEST_SPLIT = 32;

    private final NativeMatrix<A> factor;

    private Cholesky(NativeMatrix<A> factor) {
        this.factor = factor;
    }

    /** Factors a lower triangle in place; empty if it is not positive definite at its precision. */
    public static <A> Optional<Cholesky<A>> of(NativeMatrix<A> matrix, Workers workers, Progress progress) {
        int size = matrix.rows();
        int block = size > 2048 ? LARGE_BLOCK : SMALL_BLOCK;
        for (int first = 0; first < size; first += block) {
            int width = Math.min(block, size - first);
            int rest = size - first - width;
            NativeMatrix<A> pivot = matrix.block(first, first, width, width);
            if (Blas.factor(pivot) != 0 || !allPositive(pivot.diagonal())) {
                return Optional.empty();
            }
            NativeMatrix<A> below = matrix.block(first + width, first, rest, width);
            workers.forEach(blocks(rest), b -> Blas.solveTriangle(Side.RIGHT, pivot, Form.TRANSPOSED, band(below, b)));
            subtractSquare(below, matrix.block(first + width, first + width, rest, rest), workers);
            progress.update("factorising", 1 - Math.pow((double) rest / size, 3));
        }
        return Optional.of(new Cholesky<>(matrix));
    }

    /**
     * As {@link #of}, on one thread, and half as fast again on a small matrix, since it multiplies by inverted pivots where
     * that solves. It loses a few digits if the matrix is near singular.
     */
    public static <A> Optional<Cholesky<A>> rough(NativeMatrix<A> matrix) {
        int size = matrix.rows();
        int block = size > 2048 ? SMALL_BLOCK : SMALLEST_SPLIT;
        try (NativeMatrix<A> inverse = NativeMatrix.allocate(matrix.loops(), block, block)) {
            for (int first = 0; first < size; first += block) {
                Workers.checkInterrupted();
                int width = Math.min(block, size - first);
                int rest = size - first - width;
                NativeMatrix<A> pivot = matrix.block(first, first, width, width);
                if (Blas.factor(pivot) != 0) {
                    return Optional.empty();
                } else if (rest > 0) {
                    NativeMatrix<A> below = matrix.block(first + width, first, rest, width);
                    Blas.copy(pivot, inverse);
                    Blas.invertTriangle(inverse);
                    Blas.multiplyTriangle(1, Side.RIGHT, inverse, Form.TRANSPOSED, below);
                    Blas.addSquare(-1, below, Form.PLAIN, 1, matrix.block(first + width, first + width, rest, rest));
                }
            }
        }
        // A cell that is not a number spreads to the last pivot.
        return allPositive(matrix.block(size - 1, size - 1, 1, 1).diagonal())
                ? Optional.of(new Cholesky<>(matrix))
                : Optional.empty();
    }

    private static boolean allPositive(double[] pivots) {
        return Arrays.stream(pivots).allMatch(pivot -> pivot > 0 && pivot < Double.POSITIVE_INFINITY);
    }

    private static int blocks(int size) {
        return (size + LARGE_BLOCK - 1) / LARGE_BLOCK;
    }

    private static <A> NativeMatrix<A> band(NativeMatrix<A> matrix, int number) {
        int first = number * LARGE_BLOCK;
        return matrix.block(first, 0, Math.min(LARGE_BLOCK, matrix.rows() - first), matrix.columns());
    }

    /** The lower triangle of c ← c − a·aᵀ, in bands, the widest first. */
    private static <A> void subtractSquare(NativeMatrix<A> a, NativeMatrix<A> c, Workers workers) {
        int bands = blocks(c.rows());
        workers.forEach(bands, task -> {
            int first = (bands - 1 - task) * LARGE_BLOCK;
            NativeMatrix<A> rows = band(a, bands - 1 - task);
            Blas.addSquare(-1, rows, Form.PLAIN, 1, c.block(first, first, rows.rows(), rows.rows()));
            if (first > 0) {
                NativeMatrix<A> above = a.block(0, 0, first, a.columns());
                Blas.multiply(-1, rows, Form.PLAIN, above, Form.TRANSPOSED, 1, c.block(first, 0, rows.rows(), first));
            }
        });
    }

    /** Writes the lower triangle of Lᵀ·L to {@code target}. The cells above the factor must be zero. */
    public void squareFactorInto(NativeMatrix<A> target, Workers workers) {
        int size = factor.rows();
        workers.forEach(blocks(size), band -> {
            int first = band * LARGE_BLOCK;
            int width = Math.min(LARGE_BLOCK, size - first);
            NativeMatrix<A> left = factor.block(first, first, size - first, width);
            NativeMatrix<A> right = factor.block(first, 0, size - first, first + width);
            Blas.multiply(1, left, Form.TRANSPOSED, right, Form.PLAIN, 0, target.block(first, 0, width, first + width));
        });
    }

    /** G⁻¹·b. */
    public Matrix solve(Matrix b) {
        return solve(b, Form.PLAIN, Form.TRANSPOSED);
    }

    /** L⁻¹·b, or L⁻ᵀ·b. */
    public Matrix solveFactor(Form form, Matrix b) {
        return solve(b, form);
    }

    private Matrix solve(Matrix b, Form... forms) {
        try (NativeMatrix<A> x = NativeMatrix.of(factor.loops(), b)) {
            for (Form form : forms) {
                Blas.solveTriangle(Side.LEFT, factor, form, x);
            }
            return x.toMatrix();
        }
    }

    /** Overwrites the factor with L⁻¹, and returns it. It can solve nothing afterwards. */
    public static <A> NativeMatrix<A> invertFactor(Cholesky<A> spent) {
        invertByHalves(spent.factor);
        return spent.factor;
    }

    /** Overwrites the factor with the lower triangle of G⁻¹, and returns it. It can solve nothing afterwards. */
    public static NativeMatrix<double[]> invert(Cholesky<double[]> spent) {
        Blas.squareTriangle(invertFactor(spent));
        return spent.factor;
    }

    /** Halving leaves nearly all the work to matrix products, which run four times as fast as LAPACK's own routine. */
    private static <A> void invertByHalves(NativeMatrix<A> triangle) {
        int size = triangle.rows();
        if (size <= SMALLEST_SPLIT) {
            Blas.invertTriangle(triangle);
            return;
        }
        Workers.checkInterrupted();
        int half = (size / 2 + 15) / 16 * 16;
        NativeMatrix<A> top = triangle.block(0, 0, half, half);
        NativeMatrix<A> corner = triangle.block(half, 0, size - half, half);
        NativeMatrix<A> bottom = triangle.block(half, half, size - half, size - half);
        invertByHalves(top);
        invertByHalves(bottom);
        Blas.multiplyTriangle(1, Side.RIGHT, top, Form.PLAIN, corner);
        Blas.multiplyTriangle(-1, Side.LEFT, bottom, Form.PLAIN, corner);
    }
}
