package dev.mercer.internal.ridge;

import static dev.mercer.internal.loops.Loops.GROUP;

import dev.mercer.internal.gram.GramTiles;
import dev.mercer.internal.loops.Largest;
import dev.mercer.internal.loops.Loops;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Workers;
import java.util.Arrays;

/**
 * A sparse triangle B with BᵀB ≈ S⁻¹, where S = G − F·Fᵀ is what the landmarks leave unexplained. Row i regresses row i
 * of S on its nearest earlier rows (Vecchia 1988), so the rows should come in random order.
 */
@SuppressWarnings("ArrayRecordComponent")
public record NeighbourFactor(int[][] columns, double[][] values) {
    /** The cells in a row of B: the neighbours, then the row itself. A multiple of {@link Loops#GROUP}. */
    public static final int CELLS = 24;

    private static final int ROWS_PER_TASK = 128;

    /** {@code features} holds F, {@code stride} cells a row, padded with zeros to whole strips. */
    public static <A> NeighbourFactor of(GramTiles<A> tiles, double[] noises, A features, int stride, Workers workers) {
        int rows = tiles.rows();
        Loops<A> loops = tiles.loops();
        NeighbourFactor factor = new NeighbourFactor(new int[rows][], new double[rows][]);
        double[] diagonal = tiles.diagonal();
        A halfDiagonal = loops.allocate(rows);
        for (int i = 0; i < rows; i++) {
            loops.set(halfDiagonal, i, diagonal[i] / 2);
        }
        tiles.forEachLine(0, rows, true, workers, (row, line) -> {
            // The kernel's own distance: k(x, y) − k(y, y)/2 is largest at the nearest y.
            loops.sum(line, 1, halfDiagonal, -1, 0, line, row);
            int[] nearest = Largest.of(loops, line, row, CELLS - 1);
            factor.columns[row] = Arrays.copyOf(nearest, nearest.length + 1);
            factor.columns[row][nearest.length] = row;
        });
        int tasks = (rows + ROWS_PER_TASK - 1) / ROWS_PER_TASK;
        workers.forEach(tasks, () -> new Regression<>(tiles, noises, features, stride), (regression, task) -> {
            for (int row = task * ROWS_PER_TASK; row < Math.min((task + 1) * ROWS_PER_TASK, rows); row++) {
                factor.values[row] = regression.solve(factor.columns[row]);
            }
        });
        return factor;
    }

    /** B·x, or Bᵀ·x. */
    public Matrix multiply(Matrix x, boolean transposed) {
        int width = x.columns();
        Matrix out = new Matrix(x.rows(), width);
        double[] from = x.data();
        double[] to = out.data();
        for (int row = 0; row < columns.length; row++) {
            int[] places = columns[row];
            double[] cells = values[row];
            for (int o = 0; o < width; o++) {
                if (transposed) {
                    scatter(places, cells, from[row * width + o], to, width, o);
                } else {
                    to[row * width + o] = gather(places, cells, from, width, o);
                }
            }
        }
        return out;
    }

    private static double gather(int[] places, double[] cells, double[] from, int width, int output) {
        double sum = 0;
        for (int e = 0; e < places.length; e++) {
            sum += cells[e] * from[places[e] * width + output];
        }
        return sum;
    }

    private static void scatter(int[] places, double[] cells, double factor, double[] to, int width, int output) {
        for (int e = 0; e < places.length; e++) {
            to[places[e] * width + output] += cells[e] * factor;
        }
    }

    /** One thread's work on the small matrices, which are too small to repay a native call. */
    private static final class Regression<A> {
        private final GramTiles<A> tiles;
        private final Loops<A> loops;
        private final GramTiles.Cursor<A> cursor;
        private final double[] noises;
        private final A features;
        private final int stride;
        private final A sums;
        private final int[] starts = new int[CELLS];
        private final double[] block = new double[CELLS * CELLS];

        Regression(GramTiles<A> tiles, double[] noises, A features, int stride) {
            this.tiles = tiles;
            this.noises = noises;
            this.features = features;
            this.stride = stride;
            loops = tiles.loops();
            cursor = tiles.cursor();
            sums = loops.allocate((long) GROUP * loops.lanes());
        }

        /** The last row of L⁻¹, where L·Lᵀ is S among the given rows. */
        double[] solve(int[] rows) {
            int size = rows.length;
            for (int i = 0; i < CELLS; i++) {
                starts[i] = rows[Math.min(i, size - 1)] * stride;
            }
            cursor.moveTo(tiles.toRows(rows));
            for (int first = 0; first < size; first += GROUP) {
                fillBand(rows, first);
            }
            for (int i = 0; i < size; i++) {
                factorRow(i, noises[rows[i]]);
            }
            double[] last = new double[size];
            last[size - 1] = 1;
            for (int i = size - 1; i >= 0; i--) {
                last[i] *= block[i * CELLS + i];
                for (int j = 0; j < i; j++) {
                    last[j] -= last[i] * block[i * CELLS + j];
                }
            }
            return last;
        }

        private void fillBand(int[] rows, int first) {
            int count = Math.min(GROUP, rows.length - first);
            int width = loops.padded(first + count);
            int lanes = loops.lanes();
            A tile = cursor.tile(rows, first, count, 0, width);
            for (int j = 0; j < first + count; j++) {
                loops.fill(sums, GROUP * lanes, 0);
                loops.dots(features, starts, first, stride, features, starts[j], sums, 0);
                for (int r = 0; r < count; r++) {
                    block[(first + r) * CELLS + j] =
                            loops.get(tile, r * width + j) - loops.total(sums, r * lanes, lanes);
                }
            }
        }

        /** One row of Cholesky, with the reciprocal of the pivot stored in its place. */
        private void factorRow(int i, double noise) {
            for (int j = 0; j <= i; j++) {
                double sum = block[i * CELLS + j];
                for (int k = 0; k < j; k++) {
                    sum -= block[i * CELLS + k] * block[j * CELLS + k];
                }
                // A conditional variance is never below the noise, whatever rounding says.
                block[i * CELLS + j] = j < i ? sum * block[j * CELLS + j] : 1 / Math.sqrt(Math.max(sum, 0) + noise);
            }
        }
    }
}
