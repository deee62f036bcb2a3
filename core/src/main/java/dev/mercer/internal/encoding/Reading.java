package dev.mercer.internal.encoding;

import dev.mercer.table.DateColumn;

/** How a number is drawn from a cell's value v. The constants' names are stored in model files. */
public enum Reading {
    /** v itself: a number, or a date's seconds from 1970, which is its trend. */
    VALUE("", 0, false),
    /** 1 where the cell is missing and 0 elsewhere. */
    WAS_MISSING(" (missing)", 0, false),
    YEAR_SINE(" (sine of year)", 365.2425, false),
    YEAR_COSINE(" (cosine of year)", 365.2425, true),
    WEEK_SINE(" (sine of week)", 7, false),
    WEEK_COSINE(" (cosine of week)", 7, true),
    DAY_SINE(" (sine of day)", 1, false),
    DAY_COSINE(" (cosine of day)", 1, true);

    private final String suffix;
    private final double period;
    private final boolean cosine;

    Reading(String suffix, double days, boolean cosine) {
        this.suffix = suffix;
        this.period = Math.rint(days * DateColumn.SECONDS_PER_DAY);
        this.cosine = cosine;
    }

    /** For a cycle, sin or cos of 2πv / period, the period in seconds; otherwise 0. */
    public double period() {
        return period;
    }

    /** Whether a cycle is read by its cosine. */
    public boolean cosine() {
        return cosine;
    }

    /** The reading of {@code value}. It is NaN for a missing cell, except in {@link #WAS_MISSING}. */
    public double of(double value) {
        if (period > 0) {
            double angle = 2 * Math.PI * (value / period - Math.floor(value / period));
            return cosine ? StrictMath.cos(angle) : StrictMath.sin(angle);
        }
        return this == VALUE ? value : Double.isNaN(value) ? 1 : 0;
    }

    String suffix() {
        return suffix;
    }
}
