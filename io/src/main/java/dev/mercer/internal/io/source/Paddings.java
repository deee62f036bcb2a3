package dev.mercer.internal.io.source;

import java.util.Arrays;
import java.util.BitSet;

/** The cells of a {@link Row} that had spaces around them, as they were written. Other cells cost nothing. */
public final class Paddings {
    /** A longer cell is no category. */
    private static final int LONGEST = 1000;

    private char[] chars = new char[0];
    private int length;

    /** Where each cell starts and ends in {@link #chars}; both 0 if it had no padding. */
    private int[] bounds = new int[0];

    /** The columns that are known to hold numbers or dates. */
    private final BitSet ignored = new BitSet();

    void clear() {
        if (length > 0) {
            Arrays.fill(bounds, 0);
            length = 0;
        }
    }

    void add(int cell, char[] written, int offset, int count) {
        if (count > LONGEST || ignored.get(cell)) {
            return;
        }
        chars = length + count > chars.length ? Arrays.copyOf(chars, 2 * (length + count)) : chars;
        bounds = 2 * cell >= bounds.length ? Arrays.copyOf(bounds, 4 * cell + 2) : bounds;
        System.arraycopy(written, offset, chars, length, count);
        bounds[2 * cell] = length;
        length += count;
        bounds[2 * cell + 1] = length;
    }

    /** Stops keeping a column's cells, in this buffer's later rows. */
    public void ignore(int cell) {
        if (has(cell)) {
            ignored.set(cell);
        }
    }

    private boolean has(int cell) {
        return length > 0 && 2 * cell < bounds.length && bounds[2 * cell + 1] > 0;
    }

    /** Enters a cell in {@code padded}, if it had padding. */
    public void enter(int cell, Vocabulary padded) {
        if (has(cell)) {
            padded.code(chars, bounds[2 * cell], bounds[2 * cell + 1]);
        }
    }
}
