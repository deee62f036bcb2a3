package dev.mercer.internal.store;

/** The byte that starts each value in a model file is its tag's place in this list, so the order is fixed. */
enum Tag {
    NOTHING,
    FALSE,
    TRUE,
    INTEGER,
    REAL,
    TEXT,
    REALS,
    INTS,
    LONGS,
    LIST,
    RECORD,
    REPEAT
}
