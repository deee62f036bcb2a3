package dev.mercer.internal.search.descent;

import dev.mercer.internal.gram.GramTiles;
import dev.mercer.internal.kernel.Nearness;
import dev.mercer.internal.loops.Largest;
import dev.mercer.internal.loops.Loops;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.Points;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Draws the blocks of rows on which kernels are judged: the nearest neighbours of a random row. Every second block is drawn
 * from the whole table, and shows the fine structure that predictions rest on. The others come from a random share of it,
 * and show the trend.
 */
public final class Neighbourhoods {
    private static final Loops<float[]> LOOPS = Loops.floats();

    /** Rows that coincide are at this distance, so that the jitter orders them too. */
    private static final double NEAR_ZERO = 1e-9;

    private final Points points;
    private final int size;
    private final SplittableRandom random;
    private final List<float[]> lines = new ArrayList<>();
    private final float[] closeness;
    private final float[] jitter;

    /** The points must be in random order, so that any run of them is a random share. */
    public Neighbourhoods(Points points, int size, SplittableRandom random) {
        this.points = points;
        this.size = Math.min(size, points.rows());
        this.random = random;
        while (lines.size() < Loops.GROUP) {
            lines.add(new float[LOOPS.padded(points.rows())]);
        }
        closeness = new float[LOOPS.padded(points.rows())];
        // Settles ties, of which discrete columns make many, by the seed and not by rounding.
        jitter = new float[points.rows()];
        for (int i = 0; i < jitter.length; i++) {
            jitter[i] = random.nextFloat(1, 1.01f);
        }
    }

    /** Whether the block at this place of a draw comes from the whole table. */
    public static boolean isFine(int place) {
        return place % 2 == 1;
    }

    /** {@code count} blocks of rows that are near under {@code guide}. */
    public List<int[]> draw(Kernel guide, int count) {
        int rows = points.rows();
        if (size == rows) {
            return Collections.nCopies(count, Indices.range(0, rows));
        }
        GramTiles.Cursor<float[]> cursor =
                GramTiles.of(LOOPS, Nearness.under(guide), points).cursor();
        Deque<int[]> fine = new ArrayDeque<>();
        List<int[]> blocks = new ArrayList<>();
        for (int place = 0; place < count; place++) {
            if (!isFine(place)) {
                int span = (int) Math.round(size * Math.pow((double) rows / size, random.nextDouble()));
                blocks.addAll(around(cursor, 1, random.nextInt(rows - span + 1), span));
                continue;
            } else if (fine.isEmpty()) {
                fine.addAll(around(cursor, Loops.GROUP, 0, rows));
            }
            blocks.add(fine.removeLast());
        }
        return blocks;
    }

    private List<int[]> around(GramTiles.Cursor<float[]> cursor, int count, int from, int span) {
        // Even one centre takes the loop for four, which spares the compiler another.
        int[] centres = new int[Loops.GROUP];
        for (int c = 0; c < centres.length; c++) {
            centres[c] = from + random.nextInt(span);
        }
        cursor.copyRows(centres, from, from + span, lines);
        List<int[]> blocks = new ArrayList<>();
        for (int c = 0; c < count; c++) {
            int turn = centres[c] - from;
            float[] line = lines.get(c);
            System.arraycopy(line, from, line, 0, span);
            System.arraycopy(jitter, turn, closeness, 0, span - turn);
            System.arraycopy(jitter, 0, closeness, span - turn, turn);
            LOOPS.product(line, 1, -NEAR_ZERO, closeness, 1, 0, closeness, LOOPS.padded(span));
            int[] block = Largest.of(LOOPS, closeness, span, size);
            for (int i = 0; i < size; i++) {
                block[i] += from;
            }
            blocks.add(block);
        }
        return blocks;
    }
}
