package dev.mercer.internal.dependence;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Units;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * One reading of a table that may be the true one, and the rows that are a fair sample if it is.
 *
 * @param rows ascending places in the table
 * @param units which of those rows are independent of which
 */
@SuppressWarnings("ArrayRecordComponent")
public record Scenario(Kind kind, int[] rows, Units units) {
    /** A bound from fewer independent units than this says next to nothing. */
    public static final int LEAST_UNITS = 10;

    /** What is taken to be drawn independently. */
    public enum Kind {
        /** The rows, or the declared groups, however often they repeat. */
        ROWS,
        /** The records: rows that repeat each other, or a training row, are copies. */
        RECORDS,
        /** The values of a {@link UnitColumn}. */
        UNITS
    }

    static Scenario of(Kind kind, int[] rows) {
        return new Scenario(kind, rows, Units.ofRows(rows.length));
    }

    boolean hasSameSample(Scenario other) {
        return Arrays.equals(rows, other.rows) && units.equals(other.units);
    }

    /** Independent rows of the table: one of each unit. */
    public int[] oneRowEach() {
        return units.grouped() ? Indices.select(rows, units.oneRowEach(0)) : rows;
    }

    /** The scenario with only some of its rows. */
    public Scenario keeping(IntPredicate wanted) {
        int[] places = Indices.where(rows.length, i -> wanted.test(rows[i]));
        return new Scenario(kind, Indices.select(rows, places), units.select(places));
    }

    /** The scenario in a table of only the {@code chosen} rows, which are ascending and include its own. */
    public Scenario among(int[] chosen) {
        IntStream places = Arrays.stream(rows).map(row -> Arrays.binarySearch(chosen, row));
        return new Scenario(kind, places.toArray(), units);
    }

    /** These rows, in the units that {@code all} gives for the whole table. */
    public static Scenario of(Kind kind, int[] rows, Units all) {
        return new Scenario(kind, rows, all.select(rows));
    }
}
