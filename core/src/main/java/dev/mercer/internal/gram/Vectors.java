package dev.mercer.internal.gram;

import dev.mercer.internal.loops.Loops;
import dev.mercer.numeric.Matrix;

/** The columns of a matrix laid end to end for the vector loops, each padded with zeros to {@code stride} cells. */
record Vectors<A>(Loops<A> loops, A cells, int count, int stride) {
    static <A> Vectors<A> zeros(Loops<A> loops, int length, int count) {
        int stride = loops.padded(length) + loops.strip();
        return new Vectors<>(loops, loops.allocate((long) stride * count), count, stride);
    }

    static <A> Vectors<A> of(Loops<A> loops, Matrix matrix) {
        Vectors<A> vectors = zeros(loops, matrix.rows(), matrix.columns());
        for (int i = 0; i < matrix.rows(); i++) {
            for (int o = 0; o < vectors.count; o++) {
                loops.set(vectors.cells, o * vectors.stride + i, matrix.get(i, o));
            }
        }
        return vectors;
    }

    /** Adds these vectors to the columns of {@code matrix}. */
    void addTo(Matrix matrix) {
        double[] data = matrix.data();
        for (int o = 0; o < count; o++) {
            for (int i = 0; i < matrix.rows(); i++) {
                data[i * count + o] += loops.get(cells, o * stride + i);
            }
        }
    }

    void clear() {
        loops.fill(cells, count * stride, 0);
    }

    /** How many tasks may each hold sums of this many cells: some 4 million cells in all, and enough tasks to share out. */
    static int copies(long cells) {
        return (int) Math.max(8, Math.min(64, (4L << 20) / cells));
    }
}
