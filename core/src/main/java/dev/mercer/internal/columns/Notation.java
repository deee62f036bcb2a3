package dev.mercer.internal.columns;

/**
 * How a file wrote a column, where its cells could be read in two ways. A model remembers it, so that a short file to
 * predict, too short to settle the matter itself, is read as the training file was. The constants' names are stored in
 * model files.
 */
public enum Notation {
    /** Nothing that could be misread. */
    PLAIN,
    /** {@code 1,234.5}. */
    DECIMAL_POINT,
    /** {@code 1.234,5}. */
    DECIMAL_COMMA,
    /** {@code 31/12/2020}. */
    DAY_FIRST,
    /** {@code 12/31/2020}. */
    MONTH_FIRST,
    /** {@code 20/12/31}. */
    YEAR_FIRST
}
