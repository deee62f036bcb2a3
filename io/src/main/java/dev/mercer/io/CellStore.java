package dev.mercer.io;

import dev.mercer.table.TextColumn;
import java.util.Arrays;

/**
 * A column's cells while it is read, at eight bytes each: a value, nothing, or text that is not understood yet. Text is
 * its code in the vocabulary, carried in the low bits of a NaN.
 */
final class CellStore {
    private static final long NAN = Double.doubleToRawLongBits(Double.NaN);

    private final Vocabulary vocabulary = new Vocabulary();
    private double[] cells = new double[16];
    private int size;

    /** Adds a value, or NaN for an empty cell. */
    void add(double value) {
        if (size == cells.length) {
            cells = Arrays.copyOf(cells, size < 1 << 16 ? 2 * size : size + size / 4);
        }
        cells[size++] = value;
    }

    void add(char[] chars, int from, int to) {
        add(Double.longBitsToDouble(NAN | (vocabulary.code(chars, from, to) + 1L)));
    }

    int size() {
        return size;
    }

    Vocabulary vocabulary() {
        return vocabulary;
    }

    /** A cell's value; NaN if it is text or empty. */
    double value(int row) {
        return cells[row];
    }

    /** A cell's code in the vocabulary; {@link TextColumn#MISSING} if it is a value or empty. */
    int code(int row) {
        return Double.isNaN(cells[row]) ? (int) Double.doubleToRawLongBits(cells[row]) - 1 : TextColumn.MISSING;
    }

    /** The first row that holds this code. */
    int rowOf(int code) {
        int row = 0;
        while (code(row) != code) {
            row++;
        }
        return row;
    }

    /** Every cell as a value, given the values of the vocabulary's cells. */
    double[] values(double[] ofCodes, MissingTokens missing) {
        double[] values = new double[size];
        for (int row = 0; row < size; row++) {
            double value = cells[row];
            if (Double.isNaN(value)) {
                int code = code(row);
                value = code == TextColumn.MISSING ? Double.NaN : ofCodes[code];
            }
            values[row] = missing.isDeclared(value) ? Double.NaN : value;
        }
        return values;
    }

    long bytes() {
        return (long) Double.BYTES * cells.length + vocabulary.bytes();
    }
}
