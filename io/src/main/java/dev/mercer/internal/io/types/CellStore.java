package dev.mercer.internal.io.types;

import dev.mercer.internal.io.source.Row;
import dev.mercer.internal.io.source.Vocabulary;
import dev.mercer.table.ColumnType;
import dev.mercer.table.TextColumn;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * A column's cells while it is read, at eight bytes each: a value, nothing, or text that is not understood yet. Text is
 * its code in the vocabulary, carried in the low bits of a NaN.
 */
final class CellStore {
    private static final long NAN = Double.doubleToRawLongBits(Double.NaN);

    private static final int LARGEST_CHUNK = 1 << 19;

    private final Vocabulary vocabulary = new Vocabulary();
    private final Vocabulary padded = new Vocabulary();

    /** Full chunks. A growing array would be copied again and again, and leave its copies for the collector. */
    private final List<double[]> full = new ArrayList<>();

    private int inFull;
    private double[] chunk = new double[16];
    private int inChunk;

    /** Adds a value, or NaN for an empty cell. */
    void add(double value) {
        if (inChunk == chunk.length) {
            nextChunk();
        }
        chunk[inChunk++] = value;
    }

    private void nextChunk() {
        full.add(chunk);
        inFull += inChunk;
        chunk = new double[Math.min(inFull / 2 + 16, LARGEST_CHUNK)];
        inChunk = 0;
    }

    void add(char[] chars, int from, int to) {
        add(Double.longBitsToDouble(NAN | (vocabulary.code(chars, from, to) + 1L)));
    }

    void add(String text) {
        add(text.toCharArray(), 0, text.length());
    }

    int size() {
        return inFull + inChunk;
    }

    Vocabulary vocabulary() {
        return vocabulary;
    }

    /** The text and empty cells that had spaces around them, as they were written. */
    Vocabulary padded() {
        return padded;
    }

    /** A copy of the cells as they are stored: NaN for those that are text or empty, which {@link #code} tells apart. */
    double[] cells() {
        double[] cells = new double[size()];
        int at = 0;
        for (double[] each : full) {
            System.arraycopy(each, 0, cells, at, each.length);
            at += each.length;
        }
        System.arraycopy(chunk, 0, cells, at, inChunk);
        return cells;
    }

    /** A stored cell's code in the vocabulary; {@link TextColumn#MISSING} if it is a value or empty. */
    static int code(double cell) {
        return Double.isNaN(cell) ? (int) Double.doubleToRawLongBits(cell) - 1 : TextColumn.MISSING;
    }

    /** The first row that holds this code. */
    int rowOf(int code) {
        double[] cells = cells();
        int row = 0;
        while (code(cells[row]) != code) {
            row++;
        }
        return row;
    }

    /** Every cell as a value, given the values of the vocabulary's cells. */
    double[] values(double[] ofCodes, MissingTokens missing) {
        double[] values = cells();
        for (int row = 0; row < values.length; row++) {
            int code = code(values[row]);
            double value = code == TextColumn.MISSING ? values[row] : ofCodes[code];
            values[row] = missing.isDeclared(value) ? Double.NaN : value;
        }
        return values;
    }

    /** Every cell's code, with values entered in the vocabulary as the text of their type. */
    int[] codes(ColumnType typedAs) {
        int[] codes = new int[size()];
        int row = 0;
        for (int i = 0; i <= full.size(); i++) {
            double[] cells = i < full.size() ? full.get(i) : chunk;
            for (int j = 0; j < cells.length && row < codes.length; j++) {
                codes[row++] = Double.isNaN(cells[j]) ? code(cells[j]) : vocabulary.code(Row.format(typedAs, cells[j]));
            }
        }
        return codes;
    }

    /** A store of the other rows, whose vocabulary has only their cells. */
    CellStore without(BitSet rows) {
        CellStore rest = new CellStore();
        padded.cells().forEach(rest.padded::code);
        double[] cells = cells();
        for (int row = rows.nextClearBit(0); row < cells.length; row = rows.nextClearBit(row + 1)) {
            if (code(cells[row]) == TextColumn.MISSING) {
                rest.add(cells[row]);
            } else {
                rest.add(vocabulary.get(code(cells[row])));
            }
        }
        return rest;
    }

    long bytes() {
        return (long) Double.BYTES * (inFull + chunk.length) + vocabulary.bytes() + padded.bytes();
    }
}
