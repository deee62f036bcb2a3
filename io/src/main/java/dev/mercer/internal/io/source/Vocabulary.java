package dev.mercer.internal.io.source;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** The distinct cells of a column, coded in order of appearance. Looking up a known cell makes no object. */
public final class Vocabulary {
    /** Differs from run to run, so that no file's cells can all collide. Codes do not depend on it. */
    private static final long MULTIPLIER = ThreadLocalRandom.current().nextLong() | 0x1_0001L;

    private final List<String> cells = new ArrayList<>();
    private int[] slots = new int[8];
    private int[] hashes = new int[4];
    private int[] counts = new int[4];
    private long bytes;

    public int code(char[] chars, int from, int to) {
        long mixed = 1;
        for (int i = from; i < to; i++) {
            mixed = (mixed + chars[i]) * MULTIPLIER;
        }
        int hash = (int) (((mixed ^ (mixed >>> 32)) * 0x9E3779B97F4A7C15L) >>> 32);
        int slot = hash & (slots.length - 1);
        for (; slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
            int code = slots[slot] - 1;
            if (hashes[code] == hash && equal(cells.get(code), chars, from, to)) {
                counts[code]++;
                return code;
            }
        }
        return add(new String(chars, from, to - from), hash, slot);
    }

    public int code(String cell) {
        return code(cell.toCharArray(), 0, cell.length());
    }

    private static boolean equal(String cell, char[] chars, int from, int to) {
        boolean equal = cell.length() == to - from;
        for (int i = from; equal && i < to; i++) {
            equal = cell.charAt(i - from) == chars[i];
        }
        return equal;
    }

    private int add(String cell, int hash, int slot) {
        int code = cells.size();
        cells.add(cell);
        bytes += 64 + cell.length();
        hashes[code] = hash;
        counts[code] = 1;
        slots[slot] = code + 1;
        if (cells.size() == hashes.length) {
            hashes = Arrays.copyOf(hashes, 2 * hashes.length);
            counts = Arrays.copyOf(counts, hashes.length);
            slots = new int[2 * hashes.length];
            for (int known = 0; known <= code; known++) {
                int free = hashes[known] & (slots.length - 1);
                while (slots[free] != 0) {
                    free = (free + 1) & (slots.length - 1);
                }
                slots[free] = known + 1;
            }
        }
        return code;
    }

    public int size() {
        return cells.size();
    }

    public String get(int code) {
        return cells.get(code);
    }

    public List<String> cells() {
        return cells;
    }

    /** The number of rows that hold this cell. */
    public int count(int code) {
        return counts[code];
    }

    /** About how much memory this takes. */
    public long bytes() {
        return bytes;
    }
}
