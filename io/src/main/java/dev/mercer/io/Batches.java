package dev.mercer.io;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A file's rows as typed tables. */
interface Batches extends Closeable {
    /** The next rows, about {@code cells} cells' worth, or null if there are none left. */
    TableStream.@Nullable Batch next(long cells) throws IOException;
}
