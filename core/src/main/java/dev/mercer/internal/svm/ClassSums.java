package dev.mercer.internal.svm;

import static dev.mercer.internal.loops.Loops.GROUP;

import dev.mercer.internal.gram.GramTiles;
import dev.mercer.internal.loops.Loops;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;

/** For each class and each rival, Σ coefficient·k(x, vector) over the class's support vectors, in one pass over all. */
public final class ClassSums<A> {

    private final Loops<A> loops;
    private final GramTiles<A> tiles;
    private final int[] counts;
    private final int rivals;
    private final int stride;
    private final A coefficients;

    public ClassSums(Loops<A> loops, Kernel kernel, Points vectors, int[] counts, Matrix unpadded) {
        this.loops = loops;
        this.counts = counts;

        tiles = GramTiles.of(loops, kernel, vectors);
        rivals = unpadded.columns();
        stride = (rivals + loops.lanes() - 1) / loops.lanes() * loops.lanes();
        coefficients = loops.allocate((long) vectors.rows() * stride);
        for (int vector = 0; vector < vectors.rows(); vector++) {
            pad(unpadded, vector);
        }
    }

    private void pad(Matrix unpadded, int vector) {
        for (int k = 0; k < rivals; k++) {
            loops.set(coefficients, vector * stride + k, unpadded.get(vector, k));
        }
    }

    /** One array for each point, with the sum of class c against its k-th rival at c·(classes − 1) + k. */
    public double[][] at(Points points) {
        GramTiles.Cursor<A> cursor = tiles.withRows(points).cursor();
        double[][] sums = new double[points.rows()][counts.length * rivals];
        A partial = loops.allocate((long) GROUP * stride);
        for (int from = 0; from < tiles.centres(); from += GramTiles.WIDTH) {
            int width = Math.min(GramTiles.WIDTH, loops.padded(tiles.centres() - from));
            for (int row = 0; row < sums.length; row += GROUP) {
                add(cursor.tile(row, GROUP, from, width), from, width, partial, sums, row);
            }
        }
        return sums;
    }

    /** A tile may hold the vectors of several classes. */
    private void add(A tile, int from, int width, A partial, double[][] sums, int row) {
        for (int c = 0, start = 0; c < counts.length && start < from + width; start += counts[c++]) {
            int first = Math.max(start, from);
            int end = Math.min(start + counts[c], from + width);
            if (first < end) {
                loops.multiply(tile, width, first - from, end - from, coefficients, first * stride, stride, partial);
                for (int line = 0; line < Math.min(GROUP, sums.length - row); line++) {
                    gather(partial, line * stride, sums[row + line], c * rivals);
                }
            }
        }
    }

    private void gather(A partial, int from, double[] sums, int to) {
        for (int k = 0; k < rivals; k++) {
            sums[to + k] += loops.get(partial, from + k);
        }
    }
}
