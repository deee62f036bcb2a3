package dev.mercer.table;

/** What a column holds. The constants' names are stored in model files. */
public enum ColumnType {
    NUMBER,
    /** Categories. Yes/no columns are text too: {@link Labels} knows their spellings. */
    TEXT,
    DATE,
    /** Many numbered features, most of them zero, as in a LIBSVM file. */
    SPARSE
}
