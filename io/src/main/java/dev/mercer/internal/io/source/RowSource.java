package dev.mercer.internal.io.source;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** A file's rows, before anything is known of its header or its columns' types. */
public interface RowSource extends Closeable {
    /** What {@link #separator} is in a format that has none. */
    char NO_SEPARATOR = 0;

    /** Fills {@code row} with the next one; false at the end. */
    boolean next(Row row) throws IOException;

    /** The columns' names, in a format that stores them apart. Every row of such a file is data. */
    default Optional<List<String>> names() {
        return Optional.empty();
    }

    /** Whether the format says that a column holds categories, though they may look like numbers. */
    default boolean isCategorical(int column) {
        return false;
    }

    /** The character between cells, in a text file. */
    default char separator() {
        return NO_SEPARATOR;
    }

    /** Says which columns are read, so that a columnar file can leave the others empty. */
    default void select(boolean[] wanted) {}
}
