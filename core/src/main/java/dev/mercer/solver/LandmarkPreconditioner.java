package dev.mercer.solver;

import static dev.mercer.internal.loops.Loops.GROUP;

import dev.mercer.internal.gram.GramTiles;
import dev.mercer.internal.loops.Blas;
import dev.mercer.internal.loops.Blas.Form;
import dev.mercer.internal.loops.Cholesky;
import dev.mercer.internal.loops.Loops;
import dev.mercer.internal.loops.NativeMatrix;
import dev.mercer.internal.ridge.DirectRidge;
import dev.mercer.internal.ridge.Landmarks;
import dev.mercer.internal.ridge.NeighbourFactor;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Progress;
import dev.mercer.numeric.Resources;
import dev.mercer.numeric.Workers;
import java.util.Arrays;
import java.util.List;

/**
 * G ≈ F·Fᵀ + (BᵀB)⁻¹: landmarks catch a kernel's smooth part and near neighbours its rough part, so one preconditioner
 * serves all kernels. With H = B·F its inverse is Bᵀ(I − H(I + HᵀH)⁻¹Hᵀ)B. The rows must come in random order.
 */
final class LandmarkPreconditioner implements AutoCloseable {
    private static final int SLICES = 8;

    private final NeighbourFactor neighbours;
    private final NativeMatrix<double[]> whitened;
    private final NativeMatrix<double[]> inner;
    private final Cholesky<double[]> innerFactor;
    private final Workers workers;

    /** The tiles are the problem's, at the precision in which the features are kept while it is built. */
    <A> LandmarkPreconditioner(RidgeProblem problem, GramTiles<A> tiles, int rank, Resources resources) {
        Loops<A> loops = tiles.loops();
        int rows = problem.rows();
        int stride = loops.padded(rank);
        workers = resources.workers();
        A features = loops.allocate((long) rows * stride);
        Points landmarks = problem.points().select(Indices.range(0, rank));
        Landmarks.forEachRow(problem.kernel(), landmarks, problem.points(), resources, (row, line) -> {
            for (int j = 0; j < rank; j++) {
                loops.set(features, row * stride + j, line[j]);
            }
        });
        neighbours = NeighbourFactor.of(tiles, problem.noiseByRow(), features, stride, workers);
        whitened = NativeMatrix.allocate(Loops.doubles(), rows, rank);
        inner = NativeMatrix.allocate(Loops.doubles(), rank, rank);
        try {
            inner.put(sum(workers.map(SLICES, slice -> whiten(loops, features, stride, slice))));
            // Beside a large HᵀH, the identity alone would be lost in rounding.
            double[] ones = inner.diagonal();
            Arrays.setAll(ones, j -> 1 + 1e-14 * ones[j]);
            inner.addToDiagonal(ones);
            innerFactor = Cholesky.of(inner, workers, Progress.SILENT).orElseThrow(DirectRidge::notAKernel);
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    /** Writes one slice of H, and returns its part of HᵀH. */
    private <A> Matrix whiten(Loops<A> loops, A features, int stride, int slice) {
        int rank = whitened.columns();
        A sum = loops.allocate(stride);
        A factors = loops.allocate(NeighbourFactor.CELLS);
        int[] starts = new int[NeighbourFactor.CELLS];
        double[] line = new double[rank];
        for (int row = start(slice); row < start(slice + 1); row++) {
            int[] columns = neighbours.columns()[row];
            for (int e = 0; e < columns.length; e++) {
                starts[e] = columns[e] * stride;
                loops.set(factors, e, neighbours.values()[row][e]);
            }
            loops.fill(sum, stride, 0);
            for (int first = 0; first < columns.length; first += GROUP) {
                loops.combine(features, starts, first, stride, sum, 0, factors, first);
            }
            widen(loops, sum, line);
            whitened.put(row, 0, line, 0, rank);
        }
        try (NativeMatrix<double[]> part = NativeMatrix.allocate(Loops.doubles(), rank, rank)) {
            Blas.addSquare(1, slice(whitened, slice), Form.TRANSPOSED, 0, part);
            return part.toMatrix();
        }
    }

    private static <A> void widen(Loops<A> loops, A from, double[] to) {
        for (int j = 0; j < to.length; j++) {
            to[j] = loops.get(from, j);
        }
    }

    private int start(int slice) {
        return (int) ((long) whitened.rows() * slice / SLICES);
    }

    private NativeMatrix<double[]> slice(NativeMatrix<double[]> matrix, int slice) {
        return matrix.block(start(slice), 0, start(slice + 1) - start(slice), matrix.columns());
    }

    private static Matrix sum(List<Matrix> parts) {
        parts.subList(1, parts.size()).forEach(part -> parts.get(0).add(1, part));
        return parts.get(0);
    }

    /** An approximation to G⁻¹·residual. */
    Matrix apply(Matrix residual) {
        Loops<double[]> loops = Loops.doubles();
        try (NativeMatrix<double[]> x = NativeMatrix.of(loops, neighbours.multiply(residual, false))) {
            Matrix projection = sum(workers.map(SLICES, slice -> {
                try (NativeMatrix<double[]> part = NativeMatrix.allocate(loops, whitened.columns(), x.columns())) {
                    Blas.multiply(1, slice(whitened, slice), Form.TRANSPOSED, slice(x, slice), Form.PLAIN, 0, part);
                    return part.toMatrix();
                }
            }));
            try (NativeMatrix<double[]> smooth = NativeMatrix.of(loops, innerFactor.solve(projection))) {
                workers.forEach(SLICES, slice -> {
                    Blas.multiply(-1, slice(whitened, slice), Form.PLAIN, smooth, Form.PLAIN, 1, slice(x, slice));
                });
            }
            return neighbours.multiply(x.toMatrix(), true);
        }
    }

    @Override
    public void close() {
        whitened.close();
        inner.close();
    }
}
