package dev.mercer.internal.io.types;

import dev.mercer.internal.columns.Notation;
import dev.mercer.internal.columns.Unit;
import dev.mercer.table.ColumnType;
import dev.mercer.table.Field;
import org.jspecify.annotations.Nullable;

/**
 * A column to read.
 *
 * @param position its place in the file's rows
 * @param type its type, or null to work that out
 * @param trained the column as the model's training file had it, if there is a model
 * @param caption the unit that the file gives under its name; null if its unit is not to be checked
 * @param literal whether text such as {@code NA} is a label, as it is where the format has its own mark for a missing cell
 */
public record ColumnPlan(
        String name,
        int position,
        @Nullable ColumnType type,
        @Nullable Field trained,
        @Nullable Unit caption,
        Spellings spellings,
        boolean literal,
        Role role) {
    Notation trainedNotation() {
        return trained == null ? Notation.PLAIN : trained.notation();
    }

    Unit trainedUnit() {
        return trained == null ? Unit.NONE : trained.unit().orElse(Unit.NONE);
    }

    /** Whether digits alone may be a date. A target is never one, nor is a column that is to be taken as written. */
    boolean admitsDigitDates() {
        return type == null && role != Role.TARGET && (caption != null || role == Role.SPARE);
    }

    /** What becomes of the cells if the column is text. */
    public enum Spellings {
        /** Those that differ only in case, spaces or Unicode form are one label. */
        MERGED,
        /** Each is a label of its own, but for the missing tokens. */
        DISTINCT,
        /** Each stays as it is. */
        VERBATIM
    }

    public enum Role {
        FEATURE,
        TARGET,
        /** It has no name, and is part of the table only if it turns out to hold something. */
        UNNAMED,
        /** It is left out, but is of interest if the rows are sorted by it. */
        SPARE,
        /** It is copied to the output. */
        KEPT
    }
}
