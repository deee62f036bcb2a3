package dev.mercer.table;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.columns.Unit;

/** What a column holds. The constants' names are stored in model files. */
public enum ColumnType {
    NUMBER,
    /** Categories. Yes/no columns are text too, in any of their spellings. */
    TEXT,
    DATE,
    /** Many numbered features, most of them zero, as in a LIBSVM file. */
    SPARSE;

    /** Such as {@code numbers in 'kg'}, or {@code times with an offset}. */
    public String describe(Unit unit) {
        if (this == DATE) {
            return unit.sign().isEmpty() ? "times with no offset" : "times with an offset";
        }
        return unit.sign().isEmpty() ? "plain numbers" : "numbers in " + Names.quoted(unit.sign());
    }
}
