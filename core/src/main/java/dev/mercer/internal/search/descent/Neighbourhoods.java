package dev.mercer.internal.search.descent;

import dev.mercer.internal.gram.GramTiles;
import dev.mercer.internal.loops.Largest;
import dev.mercer.internal.loops.Loops;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.Points;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Draws the blocks of rows on which a kernel is judged: the nearest neighbours of a random row, within a random share
 * of the table. The whole table shows the fine structure that predictions rest on, and small shares show the trend.
 */
final class Neighbourhoods {
    private final Points points;
    private final int size;
    private final SplittableRandom random;
    private final double[] line;
    private final double[] closeness;
    private final double[] jitter;
    private GramTiles.Cursor<double[]> cursor;

    /** The points must be in random order, so that any run of them is a random share. */
    Neighbourhoods(Points points, int size, Kernel kernel, SplittableRandom random) {
        this.points = points;
        this.size = Math.min(size, points.rows());
        this.random = random;
        line = new double[points.rows()];
        closeness = new double[points.rows()];
        // Settles ties, of which discrete columns make many, by the seed and not by rounding.
        jitter = random.doubles(points.rows(), 1, 1.01).toArray();
        cursor = GramTiles.of(kernel, points).cursor();
    }

    int size() {
        return size;
    }

    /** Measures nearness by this kernel from now on. */
    void follow(Kernel kernel) {
        if (size < points.rows()) {
            cursor = GramTiles.of(kernel, points).cursor();
        }
    }

    int[] next() {
        int rows = points.rows();
        if (size == rows) {
            return Indices.range(0, rows);
        }
        // Half of the blocks come from the whole table.
        double depth = Math.min(1, 2 * random.nextDouble());
        int span = (int) Math.min(rows, Math.round(size * Math.pow((double) rows / size, depth)));
        int from = random.nextInt(rows - span + 1);
        int centre = from + random.nextInt(span);
        cursor.copyRows(new int[] {centre}, from, from + span, List.of(line));
        for (int i = 0; i < span; i++) {
            closeness[i] = (line[from + i] - line[centre] * (1 + 1e-9)) * jitter[(i + centre) % rows];
        }
        int[] block = Largest.of(Loops.doubles(), closeness, span, size);
        Arrays.setAll(block, i -> from + block[i]);
        return block;
    }
}
