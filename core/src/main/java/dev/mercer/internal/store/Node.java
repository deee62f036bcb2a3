package dev.mercer.internal.store;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record as the model file holds it. Each value is null, a {@code Boolean}, {@code Long}, {@code Double} or
 * {@code String}, an array of {@code double}, {@code int} or {@code long}, a {@code List} of values, or a node.
 */
record Node(Layout layout, List<@Nullable Object> values) {
    /** A type's name and its fields' names, which a file spells out once. */
    record Layout(String type, List<String> fields) {}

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
}
