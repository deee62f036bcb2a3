package dev.mercer.internal.columns;

import dev.mercer.numeric.InputException;

/** The values that a column can be believed to hold. One outside it is a slip, or a code for no data. */
public record Fence(double low, double high) {
    public Fence {
        if (!(low <= high)) {
            throw new InputException("a fence's low end must not pass its high end");
        }
    }

    /** Whether a value lies outside. NaN, a missing cell, does not. */
    public boolean excludes(double value) {
        return value < low || value > high;
    }

    /** The value, or NaN if it lies outside. */
    public double screen(double value) {
        return excludes(value) ? Double.NaN : value;
    }
}
