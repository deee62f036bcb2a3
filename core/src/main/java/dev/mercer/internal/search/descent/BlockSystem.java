package dev.mercer.internal.search.descent;

import dev.mercer.internal.gram.GramGradient;
import dev.mercer.internal.gram.GramTiles;
import dev.mercer.internal.kernel.Coordinates;
import dev.mercer.internal.loops.Blas;
import dev.mercer.internal.loops.Blas.Form;
import dev.mercer.internal.loops.Blas.Side;
import dev.mercer.internal.loops.Cholesky;
import dev.mercer.internal.loops.Loops;
import dev.mercer.internal.loops.NativeMatrix;
import dev.mercer.kernel.Kernel;
import dev.mercer.kernel.ProfileKernel;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import java.util.Optional;

/**
 * The algebra on one block of rows: P = G⁻¹ and a = P·y, and from them W, the slope of a loss in each cell of G. Its
 * buffers serve block after block.
 */
final class BlockSystem<A> implements AutoCloseable {
    /** Floats serve while the noise, against the kernel's diagonal, is large enough to hide their rounding. */
    private static final double MOST_FLOAT_SIGNAL = 1e4;

    private final Loops<A> loops;
    private final int size;
    private final int width;
    private final A lower;
    private final A cells;
    private final A line;
    private final double[] factors;
    private final NativeMatrix<A> space;
    private final NativeMatrix<A> work;
    private final NativeMatrix<A> inverse;
    private final NativeMatrix<A> slopes;

    /** What is added to a cell of the kernel's matrix. */
    @FunctionalInterface
    interface Noise {
        double at(int row, int column);
    }

    BlockSystem(Loops<A> loops, int size) {
        this.loops = loops;
        this.size = size;
        space = NativeMatrix.allocate(loops, 3 * size, loops.padded(size));
        width = space.stride();
        lower = loops.allocate((long) size * width);
        cells = loops.allocate((long) (size + Loops.GROUP) * width);
        line = loops.allocate(width);
        factors = new double[size];
        work = space.block(0, 0, size, size);
        inverse = space.block(size, 0, size, size);
        slopes = space.block(2 * size, 0, size, size);
    }

    /** Inverts the kernel's matrix plus the noise, which lies on the diagonal unless it is {@code shared}, and returns a; none if the precision is too low for that. */
    Optional<Matrix> solve(Kernel kernel, Points block, Noise noise, boolean shared, Matrix targets) {
        double[] signalToNoise = new double[1];
        GramTiles.of(loops, kernel, block).forEachLine(0, size, true, Workers.inline(), (row, values) -> {
            signalToNoise[0] += loops.get(values, row) / noise.at(row, row) / size;
            for (int column = shared ? 0 : row; column <= row; column++) {
                loops.set(values, column, loops.get(values, column) + noise.at(row, column));
            }
            System.arraycopy(values, 0, lower, row * width, row + 1);
        });
        if (loops.bytes() == Float.BYTES && !(signalToNoise[0] < MOST_FLOAT_SIGNAL)) {
            return Optional.empty();
        }
        work.flat().put(0, 0, lower, 0, size * width);
        return Cholesky.rough(work).map(factor -> {
            Cholesky.invertFactor(factor);
            // The full product takes no longer than LAPACK's half, and needs no mirroring.
            Blas.copy(work, inverse);
            Blas.multiplyTriangle(1, Side.LEFT, work, Form.TRANSPOSED, inverse);
            read(inverse);
            for (int i = 0; i < size; i++) {
                factors[i] = 1 / slope(i, i);
            }
            try (NativeMatrix<A> a = NativeMatrix.of(loops, targets)) {
                Blas.multiplyTriangle(1, Side.LEFT, work, Form.PLAIN, a);
                Blas.multiplyTriangle(1, Side.LEFT, work, Form.TRANSPOSED, a);
                return a.toMatrix();
            }
        });
    }

    /** 1/Pᵢᵢ, which turns aᵢ into row i's leave-one-out residual. */
    double[] leaveOutFactors() {
        return factors;
    }

    /** Sets W = p·P − q·a·aᵀ. */
    void setLikelihoodSlopes(double p, double q, Matrix a) {
        try (NativeMatrix<A> coefficients = NativeMatrix.of(loops, a)) {
            Blas.multiply(-q, coefficients, Form.PLAIN, coefficients, Form.TRANSPOSED, p, inverse);
        }
        read(inverse);
    }

    /** Sets W = P·diag(c)·P − (u·aᵀ + a·uᵀ)/2, where u = P·v. */
    void setLeaveOutSlopes(double[] c, Matrix v, Matrix a) {
        for (int i = 0; i < size; i++) {
            inverse.get(i, 0, line, 0, size);
            loops.sum(line, c[i], line, 0, 0, line, size);
            work.put(i, 0, line, 0, size);
        }
        try (NativeMatrix<A> right = NativeMatrix.of(loops, v);
                NativeMatrix<A> u = NativeMatrix.allocate(loops, size, v.columns());
                NativeMatrix<A> coefficients = NativeMatrix.of(loops, a)) {
            Blas.multiply(1, inverse, Form.PLAIN, work, Form.PLAIN, 0, slopes);
            Blas.multiply(1, inverse, Form.PLAIN, right, Form.PLAIN, 0, u);
            Blas.multiply(-0.5, u, Form.PLAIN, coefficients, Form.TRANSPOSED, 1, slopes);
            Blas.multiply(-0.5, coefficients, Form.PLAIN, u, Form.TRANSPOSED, 1, slopes);
        }
        read(slopes);
    }

    private void read(NativeMatrix<A> matrix) {
        matrix.flat().get(0, 0, cells, 0, size * width);
    }

    /** One cell of W. */
    double slope(int row, int column) {
        return loops.get(cells, row * width + column);
    }

    /** What W makes of one term of the kernel, which sees the block's rows as {@code seen}. */
    GramGradient gradient(ProfileKernel term, Coordinates seen, boolean withValue) {
        return GramGradient.of(loops, term, seen, cells, width, withValue);
    }

    @Override
    public void close() {
        space.close();
    }
}
