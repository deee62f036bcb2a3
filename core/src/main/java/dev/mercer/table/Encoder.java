package dev.mercer.table;

import dev.mercer.numeric.Points;
import java.util.List;

/** Turns a table's columns into points for a kernel, as it learned to from the training rows. */
public interface Encoder {
    /** The columns that it reads, which it finds by name in any table. */
    List<Field> inputs();

    /** The number of encoded columns. */
    int columns();

    /** An encoded column's name: {@code age}, {@code age (missing)}, or a sparse feature's number. */
    String name(int column);

    /** The table's rows as points. Columns that are not inputs are ignored. */
    Points encode(Table table);
}
