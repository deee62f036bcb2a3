package dev.mercer.table;

/** A column without its cells. */
public record Field(String name, ColumnType type, Notation notation) {
    public Field(String name, ColumnType type) {
        this(name, type, Notation.PLAIN);
    }
}
