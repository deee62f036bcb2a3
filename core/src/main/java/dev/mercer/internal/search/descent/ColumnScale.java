package dev.mercer.internal.search.descent;

/** What a kernel sees of the numeric columns. */
public enum ColumnScale {
    /** The search chooses for each column. A kernel that the user names sees them as they are encoded. */
    TUNED,
    /** The encoded values, standardised or not. */
    AS_ENCODED,
    /** Their ranks among the training rows, standardised. */
    RANK
}
