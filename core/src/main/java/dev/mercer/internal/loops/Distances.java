package dev.mercer.internal.loops;

/**
 * Sums of one {@link Term} over columns, between a few rows and {@code width} rows of a panel, from row {@code from}
 * on. Both are multiples of {@link Loops#strip()}. A tile holds {@link Loops#GROUP} lines of {@code width} cells.
 */
public interface Distances<A> {
    /**
     * Fills the tile for the four {@code chosen} rows. {@link Term#MISMATCH} adds to what the tile holds, since
     * categorical columns follow the numeric ones.
     */
    void four(A rows, int[] chosen, Panel<A> panel, int from, int width, A tile);

    /** As {@link #four}, to the same bits, for the tile's first line alone. */
    void one(A rows, int row, Panel<A> panel, int from, int width, A tile);

    /**
     * For each column c, writes Σⱼ factors[j]·slope(row[c], panel[j][c]) over the panel's first {@code width} rows as
     * partial sums, to {@link Loops#lanes()} cells of {@code sums} from c·lanes on.
     */
    void slopes(A rows, int row, Panel<A> panel, int width, A factors, A sums);
}
