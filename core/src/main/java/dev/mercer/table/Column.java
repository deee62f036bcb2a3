package dev.mercer.table;

/** A named, typed, immutable column of a {@link Table}. */
public sealed interface Column permits NumberColumn, TextColumn, DateColumn, SparseColumn {
    Field field();

    default String name() {
        return field().name();
    }

    default ColumnType type() {
        return field().type();
    }

    int rows();

    boolean missing(int row);

    /** A cell as text that reads back exactly and is the same in every locale; empty if the cell is missing. */
    String text(int row);

    /** A copy of the listed rows, in the listed order. */
    Column select(int[] rows);
}
