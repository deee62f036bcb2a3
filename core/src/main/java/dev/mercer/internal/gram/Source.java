package dev.mercer.internal.gram;

import dev.mercer.internal.kernel.Coordinates;

/** One input of a kernel's program, between prepared rows and prepared centres: a distance, or a scalar kernel. */
interface Source<A> {
    /** Fills the tile's first line if {@code lines} is 1, and else all four. */
    void fill(int[] chosen, int lines, int from, int width, A tile);

    /** The same centres against other rows. */
    Source<A> withRows(Coordinates rows);

    /** The same rows against some of themselves as centres. */
    Source<A> toRows(int[] chosen);

    /** What the program must add to every cell. */
    default double shift() {
        return 0;
    }

    /** The work for one cell, in columns of a dense distance. */
    double cost();

    /** The listed {@code rows} against the listed rows of {@code other}, a source for the same kernel, as centres. */
    Source<A> between(int[] rows, Source<A> other, int[] centres);
}
