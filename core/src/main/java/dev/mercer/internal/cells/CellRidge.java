package dev.mercer.internal.cells;

import dev.mercer.internal.gram.GramTiles;
import dev.mercer.internal.loops.Blas;
import dev.mercer.internal.loops.Cholesky;
import dev.mercer.internal.loops.Loops;
import dev.mercer.internal.loops.NativeMatrix;
import dev.mercer.internal.ridge.DirectRidge;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import dev.mercer.solver.RidgeProblem;
import java.util.Arrays;

/** The exact solve on the rows of one cell. */
final class CellRidge {
    /** Floats serve down to this share of the kernel's diagonal, where their rounding is still lost in the noise. */
    private static final double LEAST_FLOAT_NOISE = 1e-4;

    private CellRidge() {}

    /** The precision that a problem needs. */
    static Loops<?> loops(RidgeProblem problem) {
        Points few = problem.points().select(Splitter.sample(problem.rows(), 256, Purpose.unseeded()));
        double scale = DirectRidge.meanOf(GramTiles.of(problem.kernel(), few).diagonal());
        double heaviest = Arrays.stream(problem.weights()).max().orElse(1);
        boolean floats = problem.noise() >= LEAST_FLOAT_NOISE * scale * heaviest && DirectRidge.withinFloats(scale);
        return floats ? Loops.floats() : Loops.doubles();
    }

    /** The share of the diagonal below which a factorisation's own rounding would show. */
    static double rounding(Loops<?> loops) {
        return loops.bytes() == Float.BYTES ? 1e-5 : 1e-11;
    }

    /** Factors the tiles' matrix plus these noises, raised as far as rounding demands. */
    static <A> Cholesky<A> factor(GramTiles<A> tiles, double[] noises, NativeMatrix<A> matrix) {
        Loops<A> loops = tiles.loops();
        return DirectRidge.withJitter(rounding(loops), 1, jitter -> {
            tiles.forEachLine(0, noises.length, true, Workers.inline(), (row, line) -> {
                double cell = loops.get(line, row);
                loops.set(line, row, cell + Math.max(noises[row], jitter * Math.max(cell, Float.MIN_NORMAL)));
                matrix.put(row, 0, line, 0, row + 1);
            });
            return Cholesky.rough(matrix);
        });
    }

    /** One factor serves both fits, since that of the {@code leading} rows is the top left corner of the whole one. */
    static <A> Nested<Matrix> solve(GramTiles<A> tiles, Matrix targets, double[] noises, int leading) {
        try (NativeMatrix<A> matrix = NativeMatrix.allocate(tiles.loops(), noises.length, noises.length)) {
            Cholesky<A> factor = factor(tiles, noises, matrix);
            Matrix half = factor.solveFactor(Blas.Form.PLAIN, targets);
            Matrix whole = factor.solveFactor(Blas.Form.TRANSPOSED, half);
            Arrays.fill(half.data(), leading * half.columns(), half.data().length, 0);
            return new Nested<>(
                    whole, leading < noises.length ? factor.solveFactor(Blas.Form.TRANSPOSED, half) : whole);
        }
    }
}
