package dev.mercer.internal.io.source;

import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file's rows as typed tables. */
public interface Batches extends Closeable {
    /** A row counts as this many cells at least, since what is predicted for it takes memory too. */
    int LEAST_ROW_CELLS = 32;

    /** The next rows, about {@code cells} cells' worth, or null if there are none left. */
    @Nullable
    Part next(long cells) throws IOException;

    /** Some rows, and beside them the columns that were to be copied as text. */
    record Part(Table table, List<TextColumn> kept) {}
}
