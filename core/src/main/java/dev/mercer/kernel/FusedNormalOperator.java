package dev.mercer.kernel;

import static dev.mercer.kernel.GramTiles.WIDTH;
import static dev.mercer.numeric.Loops.GROUP;

import dev.mercer.numeric.Indices;
import dev.mercer.numeric.Loops;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import org.jspecify.annotations.Nullable;

/** Computes four whole rows of K, multiplies them by v, and adds them back with the results as factors. */
final class FusedNormalOperator<A> implements NormalOperator {
    /** The rows that are prepared at once, and summed at the loops' precision before the sums move to doubles. */
    private static final int RUN = 256;

    private static final int MOST_TASKS = 64;

    private final GramTiles<A> tiles;
    private final Loops<A> loops;
    private final Points rows;
    private final double[] weights;
    private final Matrix targets;

    FusedNormalOperator(GramTiles<A> tiles, Points rows, double[] weights, Matrix targets) {
        this.tiles = tiles;
        this.rows = rows;
        this.loops = tiles.loops();
        this.weights = weights;
        this.targets = targets;
    }

    @Override
    public Matrix apply(Matrix v, Workers workers) {
        return pass(Vectors.of(loops, v), v.columns(), workers);
    }

    @Override
    public Matrix rightSide(Workers workers) {
        return pass(null, targets.columns(), workers);
    }

    private Matrix pass(@Nullable Vectors<A> v, int outputs, Workers workers) {
        int runs = (rows.rows() + RUN - 1) / RUN;
        long affordable = (4L << 20) / ((long) tiles.centres() * outputs + 1);
        int tasks = (int) Math.min(runs, Math.max(8, Math.min(MOST_TASKS, affordable)));
        Matrix total = new Matrix(tiles.centres(), outputs);
        for (Matrix part : workers.map(tasks, task -> new Share(v, outputs).sum(task, tasks))) {
            total.add(1, part);
        }
        return total;
    }

    /** One task's buffers. */
    private final class Share {
        private final @Nullable Vectors<A> v;
        private final GramTiles.Cursor<A> cursor = tiles.cursor();
        private final int length = loops.padded(tiles.centres());
        private final int[] starts = {0, length, 2 * length, 3 * length};
        private final A lines = loops.allocate((long) GROUP * length);
        private final A dots = loops.allocate((long) GROUP * loops.lanes());
        private final A factors = loops.allocate(GROUP);
        private final Vectors<A> sums;

        Share(@Nullable Vectors<A> v, int outputs) {
            this.v = v;
            sums = Vectors.zeros(loops, tiles.centres(), outputs);
        }

        Matrix sum(int task, int tasks) {
            Matrix total = new Matrix(tiles.centres(), sums.count());
            for (long start = (long) task * RUN; start < rows.rows(); start += (long) tasks * RUN) {
                Workers.checkInterrupted();
                int end = (int) Math.min(start + RUN, rows.rows());
                cursor.moveTo(tiles.withRows(rows.select(Indices.range((int) start, end))));
                for (int first = (int) start; first < end; first += GROUP) {
                    addRows(first);
                }
                sums.addTo(total);
                sums.clear();
            }
            return total;
        }

        private void addRows(int first) {
            for (int from = 0; from < length; from += WIDTH) {
                int width = Math.min(WIDTH, length - from);
                A tile = cursor.tile(first % RUN, GROUP, from, width);
                for (int r = 0; r < GROUP; r++) {
                    System.arraycopy(tile, r * width, lines, starts[r] + from, width);
                }
            }
            int lanes = loops.lanes();
            for (int o = 0; o < sums.count(); o++) {
                if (v != null) {
                    loops.fill(dots, GROUP * lanes, 0);
                    loops.dots(lines, starts, 0, length, v.cells(), o * v.stride(), dots, 0);
                }
                loops.fill(factors, GROUP, 0);
                for (int r = 0; r < Math.min(GROUP, rows.rows() - first); r++) {
                    double value = v == null ? targets.get(first + r, o) : loops.total(dots, r * lanes, lanes);
                    loops.set(factors, r, weights[first + r] * value);
                }
                loops.combine(lines, starts, 0, length, sums.cells(), o * sums.stride(), factors, 0);
            }
        }
    }
}
