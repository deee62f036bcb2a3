package dev.mercer.io;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A file's rows as typed tables. */
interface Batches extends Closeable {
    /** A row counts as this many cells at least, since what is predicted for it takes memory too. */
    int LEAST_ROW_CELLS = 32;

    /** The next rows, about {@code cells} cells' worth, or null if there are none left. */
    TableStream.@Nullable Batch next(long cells) throws IOException;
}
