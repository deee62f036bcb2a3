package dev.mercer.internal.search.descent;

import dev.mercer.internal.gram.GramTiles;
import dev.mercer.internal.loops.Blas;
import dev.mercer.internal.loops.Blas.Form;
import dev.mercer.internal.loops.Cholesky;
import dev.mercer.internal.loops.Loops;
import dev.mercer.internal.loops.NativeMatrix;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Progress;
import dev.mercer.numeric.Workers;
import java.util.Arrays;
import java.util.Optional;

/**
 * The algebra on one block of rows: P = G⁻¹ and a = P·y, and from them W, the slope of a loss in each cell of G. Its
 * buffers serve block after block.
 */
final class BlockSystem implements AutoCloseable {
    private static final Loops<double[]> LOOPS = Loops.doubles();

    private final int size;
    private final int width;
    private final double[] cells;
    private final NativeMatrix<double[]> space;
    private final NativeMatrix<double[]> inverse;
    private final NativeMatrix<double[]> scaled;
    private final NativeMatrix<double[]> slopes;

    BlockSystem(int size) {
        this.size = size;
        width = LOOPS.padded(size);
        cells = new double[size * width];
        space = NativeMatrix.allocate(LOOPS, 3 * size, size);
        inverse = space.block(0, 0, size, size);
        scaled = space.block(size, 0, size, size);
        slopes = space.block(2 * size, 0, size, size);
    }

    /** The cells from one row of W to the next. */
    int width() {
        return width;
    }

    /** Inverts the tiles' matrix, each line of it first changed by {@code addNoise}, and returns a. */
    Optional<Matrix> solve(GramTiles<double[]> tiles, GramTiles.LineConsumer<double[]> addNoise, Matrix targets) {
        tiles.forEachLine(0, size, true, Workers.inline(), (row, line) -> {
            addNoise.accept(row, line);
            inverse.put(row, 0, line, 0, row + 1);
        });
        return Cholesky.of(inverse, Workers.inline(), Progress.SILENT).map(factor -> {
            Matrix coefficients = factor.solve(targets);
            Cholesky.invert(factor);
            for (int i = 0; i < size; i++) {
                inverse.get(i, 0, cells, i * width, i + 1);
                LOOPS.spread(cells, i * width, i, cells, i, width);
            }
            return coefficients;
        });
    }

    /** 1/Pᵢᵢ, which turns aᵢ into row i's leave-one-out residual. */
    double[] leaveOutFactors() {
        double[] factors = new double[size];
        Arrays.setAll(factors, i -> 1 / cells[i * width + i]);
        return factors;
    }

    /** W = p·P − q·a·aᵀ. */
    double[] likelihoodSlopes(double p, double q, Matrix a) {
        write(slopes);
        try (NativeMatrix<double[]> coefficients = NativeMatrix.of(LOOPS, a)) {
            Blas.multiply(-q, coefficients, Form.PLAIN, coefficients, Form.TRANSPOSED, p, slopes);
        }
        return read();
    }

    /** W = P·diag(c)·P − (u·aᵀ + a·uᵀ)/2, where u = P·v. */
    double[] leaveOutSlopes(double[] c, Matrix v, Matrix a) {
        write(inverse);
        double[] line = new double[size];
        for (int i = 0; i < size; i++) {
            System.arraycopy(cells, i * width, line, 0, size);
            LOOPS.sum(line, c[i], line, 0, 0, line, size);
            scaled.put(i, 0, line, 0, size);
        }
        try (NativeMatrix<double[]> right = NativeMatrix.of(LOOPS, v);
                NativeMatrix<double[]> u = NativeMatrix.allocate(LOOPS, size, v.columns());
                NativeMatrix<double[]> coefficients = NativeMatrix.of(LOOPS, a)) {
            Blas.multiply(1, inverse, Form.PLAIN, scaled, Form.PLAIN, 0, slopes);
            Blas.multiply(1, inverse, Form.PLAIN, right, Form.PLAIN, 0, u);
            Blas.multiply(-0.5, u, Form.PLAIN, coefficients, Form.TRANSPOSED, 1, slopes);
            Blas.multiply(-0.5, coefficients, Form.PLAIN, u, Form.TRANSPOSED, 1, slopes);
        }
        return read();
    }

    private void write(NativeMatrix<double[]> target) {
        for (int i = 0; i < size; i++) {
            target.put(i, 0, cells, i * width, size);
        }
    }

    private double[] read() {
        for (int i = 0; i < size; i++) {
            slopes.get(i, 0, cells, i * width, size);
        }
        return cells;
    }

    @Override
    public void close() {
        space.close();
    }
}
