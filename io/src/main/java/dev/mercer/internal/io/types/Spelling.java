package dev.mercer.internal.io.types;

import dev.mercer.internal.columns.Notation;
import dev.mercer.internal.columns.Unit;
import java.util.List;

/** Reads one column's cells as numbers, dates or durations. An instance keeps scratch state, and serves one thread. */
sealed interface Spelling permits NumberSpelling, DateSpelling, DurationSpelling {
    /** The ways in which such cells can be written, the plainest first. */
    List<Notation> notations();

    /** The cell's value in this notation, or NaN if it has none. */
    double read(String cell, Notation notation);

    /** Whether another notation might have made something else of the last cell read. */
    boolean notationMattered();

    /** What the column's cells say that they are in. */
    Unit written();
}
