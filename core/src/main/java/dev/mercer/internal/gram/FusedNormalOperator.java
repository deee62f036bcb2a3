package dev.mercer.internal.gram;

import static dev.mercer.internal.gram.GramTiles.WIDTH;
import static dev.mercer.internal.loops.Loops.GROUP;

import dev.mercer.internal.loops.Loops;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Computes four whole rows of K, multiplies them by v, and adds them back with the results as factors. */
@SuppressWarnings("ArrayRecordComponent")
record FusedNormalOperator<A>(GramTiles<A> tiles, Points rows, double[] weights, Matrix targets)
        implements NormalOperator {
    /** The rows that are prepared at once, and summed at the loops' precision before the sums move to doubles. */
    private static final int RUN = 256;

    @Override
    public Matrix apply(Matrix v, Workers workers) {
        return pass(Vectors.of(tiles.loops(), v), v.columns(), workers);
    }

    @Override
    public Matrix rightSide(Workers workers) {
        return pass(null, targets.columns(), workers);
    }

    private Matrix pass(@Nullable Vectors<A> v, int outputs, Workers workers) {
        int runs = (rows.rows() + RUN - 1) / RUN;
        int tasks = Math.min(runs, Vectors.copies((long) tiles.centres() * outputs + 1));
        Matrix total = new Matrix(tiles.centres(), outputs);
        for (Matrix part : workers.map(tasks, task -> new Share(v, outputs).sum(task, tasks))) {
            total.add(1, part);
        }
        return total;
    }

    /** One task's buffers. Each tile of a row has a cursor of its own, so that all of them can be used twice. */
    private final class Share {
        private final Loops<A> loops = tiles.loops();
        private final @Nullable Vectors<A> v;
        private final int length = loops.padded(tiles.centres());
        private final List<GramTiles.Cursor<A>> cursors = new ArrayList<>();
        private final List<A> computed = new ArrayList<>();
        private final int[] starts = new int[GROUP];
        private final A dots = loops.allocate((long) GROUP * loops.lanes());
        private final A factors = loops.allocate(GROUP);
        private final Vectors<A> sums;

        Share(@Nullable Vectors<A> v, int outputs) {
            this.v = v;
            sums = Vectors.zeros(loops, tiles.centres(), outputs);
            for (int from = 0; from < length; from += WIDTH) {
                cursors.add(tiles.cursor());
            }
        }

        Matrix sum(int task, int tasks) {
            Matrix total = new Matrix(tiles.centres(), sums.count());
            for (long start = (long) task * RUN; start < rows.rows(); start += (long) tasks * RUN) {
                Workers.checkInterrupted();
                int end = (int) Math.min(start + RUN, rows.rows());
                GramTiles<A> run = tiles.withRows(rows.select(Indices.range((int) start, end)));
                cursors.forEach(cursor -> cursor.moveTo(run));
                for (int first = (int) start; first < end; first += GROUP) {
                    addRows(first);
                }
                sums.addTo(total);
                sums.clear();
            }
            return total;
        }

        /** The width of a tile, whose lines {@code starts} then marks. */
        private int open(int tile) {
            int width = Math.min(WIDTH, length - tile * WIDTH);
            for (int r = 0; r < GROUP; r++) {
                starts[r] = r * width;
            }
            return width;
        }

        private void addRows(int first) {
            computed.clear();
            int lanes = loops.lanes();
            for (int o = 0; o < sums.count(); o++) {
                int column = o * sums.stride();
                loops.fill(dots, GROUP * lanes, 0);
                for (int t = 0; t < cursors.size(); t++) {
                    int width = open(t);
                    if (o == 0) {
                        computed.add(cursors.get(t).tile(first % RUN, GROUP, t * WIDTH, width));
                    }
                    if (v != null) {
                        loops.dots(computed.get(t), starts, 0, width, v.cells(), column + t * WIDTH, dots, 0);
                    }
                }
                loops.fill(factors, GROUP, 0);
                for (int r = 0; r < Math.min(GROUP, rows.rows() - first); r++) {
                    double value = v == null ? targets.get(first + r, o) : loops.total(dots, r * lanes, lanes);
                    loops.set(factors, r, weights[first + r] * value);
                }
                for (int t = 0; t < cursors.size(); t++) {
                    loops.combine(computed.get(t), starts, 0, open(t), sums.cells(), column + t * WIDTH, factors, 0);
                }
            }
        }
    }
}
