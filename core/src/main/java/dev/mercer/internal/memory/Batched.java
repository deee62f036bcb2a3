package dev.mercer.internal.memory;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;

/** Works through rows a batch at a time, since a kernel makes several copies of all the rows that it is given. */
public final class Batched {
    /** A small heap has no room for several copies of the usual batch. */
    private static final double BATCH_BYTES =
            Math.min(4 << 20, Runtime.getRuntime().maxMemory() / 64.0);

    /** Enough for a band of the product on each thread. */
    private static final int LEAST_ROWS_EACH = 64;

    private static final int TASK_ROWS = 512;

    private Batched() {}

    /** {@code work} gives one row of results for each point, whatever points come with it. */
    public static Matrix map(Points points, Workers workers, Function<Points, Matrix> work) {
        return points.rows() <= size(points, workers)
                ? work.apply(points)
                : map(points, Indices.range(0, points.rows()), workers, work);
    }

    /** The same for the {@code chosen} points, in their order. */
    public static Matrix map(Points points, int[] chosen, Workers workers, Function<Points, Matrix> work) {
        int size = size(points, workers);
        Matrix all = new Matrix(0, 0);
        for (int from = 0; from < chosen.length; from += size) {
            Matrix part =
                    work.apply(points.select(Arrays.copyOfRange(chosen, from, Math.min(from + size, chosen.length))));
            all = from == 0 ? new Matrix(chosen.length, part.columns()) : all;
            System.arraycopy(part.data(), 0, all.data(), from * all.columns(), part.data().length);
        }
        return all;
    }

    /** Hands each batch, and the place of its first row, to {@code work}: small batches, from several threads. */
    public static void forEach(Points points, Workers workers, ObjIntConsumer<Points> work) {
        int size = Math.min(size(points, Workers.inline()), TASK_ROWS);
        workers.forEach((points.rows() + size - 1) / size, task -> {
            int first = task * size;
            work.accept(points.select(Indices.range(first, Math.min(first + size, points.rows()))), first);
        });
    }

    private static int size(Points points, Workers workers) {
        return (int)
                Math.max(BATCH_BYTES / Math.max(Heap.rowBytes(points), 1), (double) LEAST_ROWS_EACH * workers.count());
    }
}
