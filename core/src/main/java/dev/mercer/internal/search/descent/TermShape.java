package dev.mercer.internal.search.descent;

import dev.mercer.kernel.ProfileKernel;

/**
 * What may be learned about one term of a candidate kernel.
 *
 * @param reach its first length scales, as a share of the usual ones
 */
public record TermShape(ProfileKernel kernel, Columns columns, Freedom freedom, double reach) {
    TermShape(ProfileKernel kernel, Columns columns, Freedom freedom) {
        this(kernel, columns, freedom, 1);
    }

    /** What the term sees of a numeric column. */
    enum Columns {
        VALUES,
        RANKS,
        /** A warp that starts from the ranks, and is learned; categories then get learned places as well. */
        WARPS
    }

    /** How the columns' length scales are related. */
    enum Freedom {
        /** They stay near each other, which suits few rows or much noise. */
        TIED,
        SEPARATE,
        /** They are separate, and the kernel sees learned mixtures of the columns. */
        MIXED
    }

    TermShape withReach(double other) {
        return new TermShape(kernel, columns, freedom, other);
    }

    /** This shape on the columns that the user asked for. */
    public TermShape under(ColumnScale scale) {
        return scale == ColumnScale.TUNED
                ? this
                : new TermShape(kernel, scale == ColumnScale.RANK ? Columns.RANKS : Columns.VALUES, freedom, reach);
    }
}
