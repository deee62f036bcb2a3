package dev.mercer.internal.io.headers;

import dev.mercer.internal.io.rows.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What stands above a table's data.
 *
 * @param names each column's name as written, which may be empty or repeated
 * @param named whether the file has a header at all
 * @param offset the number of empty columns to the left of the table
 * @param size the number of cells in a row, empty ones on either side included
 * @param skipped the number of rows, not counting empty ones, before the data
 * @param row the header, if the file has it as a row
 * @param captions the cells of a row of units under it, by their place in a row
 */
public record Heading(
        List<String> names,
        boolean named,
        int offset,
        int size,
        int skipped,
        @Nullable Row row,
        List<String> captions) {}
