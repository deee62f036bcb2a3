package dev.mercer.internal.gram;

import static dev.mercer.internal.gram.GramTiles.BAND;
import static dev.mercer.internal.gram.GramTiles.WIDTH;
import static dev.mercer.internal.loops.Loops.GROUP;

import dev.mercer.internal.loops.Loops;
import dev.mercer.numeric.Matrix;
import org.jspecify.annotations.Nullable;

/** One thread's share of K·v: a band of rows at a time, each tile multiplied while it is still in the cache. */
final class BandProduct<A> {
    private final GramTiles<A> tiles;
    private final Loops<A> loops;
    private final GramTiles.Cursor<A> cursor;
    private final Vectors<A> v;
    private final int sumCells;
    private final A sums;
    private final int[] starts = new int[GROUP];

    BandProduct(GramTiles<A> tiles, Vectors<A> v) {
        this.tiles = tiles;
        this.v = v;
        loops = tiles.loops();
        cursor = tiles.cursor();
        long cells = (long) Math.min(BAND, tiles.rows() + GROUP) * v.count() * loops.lanes();
        sums = loops.allocate(cells);
        sumCells = (int) cells;
    }

    static int bands(int rows) {
        return (rows + BAND - 1) / BAND;
    }

    /** Writes the band's rows of K·v to {@code out}. */
    void whole(int band, Matrix out) {
        multiply(band * BAND, 0, tiles.centres(), null);
        finish(band * BAND, out);
    }

    /**
     * For a symmetric K, writes the part of those rows that lies up to the diagonal block, and adds to {@code mirrored}
     * what the same cells give to the rows above.
     */
    void lower(int band, Matrix out, Vectors<A> mirrored) {
        int first = band * BAND;
        multiply(first, 0, first, mirrored);
        multiply(first, first, Math.min(first + BAND, tiles.rows()), null);
        finish(first, out);
    }

    private void multiply(int first, int from, int to, @Nullable Vectors<A> mirrored) {
        int height = Math.min(BAND, tiles.rows() - first);
        for (int start = from; start < to; start += WIDTH) {
            int width = Math.min(WIDTH, loops.padded(to - start));
            for (int r = 0; r < height; r += GROUP) {
                int count = Math.min(GROUP, height - r);
                for (int line = 0; line < GROUP; line++) {
                    starts[line] = Math.min(line, count - 1) * width;
                }
                A tile = cursor.tile(first + r, count, start, width);
                for (int o = 0; o < v.count(); o++) {
                    int column = o * v.stride();
                    int at = column + start;
                    loops.dots(tile, starts, 0, width, v.cells(), at, sums, sumsOf(r, o));
                    if (mirrored != null) {
                        loops.combine(tile, starts, 0, width, mirrored.cells(), at, v.cells(), column + first + r);
                    }
                }
            }
        }
    }

    private int sumsOf(int row, int output) {
        int line = row % GROUP;
        return ((row - line) * v.count() + output * GROUP + line) * loops.lanes();
    }

    private void finish(int first, Matrix out) {
        for (int r = 0; r < Math.min(BAND, tiles.rows() - first); r++) {
            for (int o = 0; o < v.count(); o++) {
                out.set(first + r, o, loops.total(sums, sumsOf(r, o), loops.lanes()));
            }
        }
        loops.fill(sums, sumCells, 0);
    }
}
