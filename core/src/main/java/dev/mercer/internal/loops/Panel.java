package dev.mercer.internal.loops;

/**
 * Rows packed for the vector loops: strips of {@link Loops#strip()} rows, each strip stored column by column, the last
 * padded with zeros.
 *
 * @param weights one for each column; only {@link Term#MISMATCH} reads them
 */
public record Panel<A>(A cells, int columns, A weights) {
    /** Packs the {@code chosen} rows of {@code rows}, which holds {@code columns} cells a row. */
    public static <A> Panel<A> pack(Loops<A> loops, A rows, int columns, int[] chosen, A weights) {
        A cells = loops.allocate((long) loops.padded(chosen.length) * columns);
        loops.pack(rows, columns, chosen, cells);
        return new Panel<>(cells, columns, weights);
    }
}
