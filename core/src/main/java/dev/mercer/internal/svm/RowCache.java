package dev.mercer.internal.svm;

import dev.mercer.internal.gram.GramTiles;
import dev.mercer.internal.loops.SmoScans;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The kernel matrix of a working set, each row computed on first use. One thread reuses it from set to set. */
public final class RowCache {
    private final GramTiles<float[]> whole;
    private final GramTiles.Cursor<float[]> cursor;
    private final List<float[]> buffers = new ArrayList<>();
    private final int[] wanted = new int[1];
    private int[] rows = {};
    private int[] slots = {};
    private int used;
    private int width;

    RowCache(GramTiles<float[]> whole) {
        this.whole = whole;
        this.cursor = whole.cursor();
    }

    /** The most rows in a working set whose matrix fits in {@code bytes}. */
    static int capacity(long bytes) {
        return (int) Math.max(SmoScans.STRIDE, Math.sqrt((double) bytes / Float.BYTES) - SmoScans.STRIDE);
    }

    /** The inverse of {@link #capacity}. */
    static long bytes(int rows) {
        return (long) Float.BYTES * (rows + SmoScans.STRIDE) * (rows + SmoScans.STRIDE);
    }

    static int padded(int length) {
        return (length + SmoScans.STRIDE - 1) / SmoScans.STRIDE * SmoScans.STRIDE;
    }

    /** Starts on the given rows of the whole matrix. */
    void select(int[] chosen) {
        rows = chosen;
        slots = new int[chosen.length];
        Arrays.fill(slots, -1);
        used = 0;
        cursor.moveTo(whole.toRows(chosen));
        if (width < chosen.length) {
            width = padded(chosen.length);
            buffers.clear();
        }
    }

    /** One row of the set's matrix, followed by finite padding. */
    float[] row(int i) {
        if (slots[i] < 0) {
            compute(i);
        }
        return buffers.get(slots[i]);
    }

    private void compute(int i) {
        if (used == buffers.size()) {
            buffers.add(new float[width]);
        }
        wanted[0] = rows[i];
        cursor.copyRows(wanted, 0, rows.length, List.of(buffers.get(used)));
        slots[i] = used++;
    }
}
