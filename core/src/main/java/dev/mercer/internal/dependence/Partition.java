package dev.mercer.internal.dependence;

import java.util.Arrays;

/** Rows in parts, which are numbered in the order of their first rows. */
public final class Partition {
    private final int[] partOfRow;
    private final int[] firsts;
    private final int[] sizes;

    private Partition(int[] partOfRow, int[] firsts) {
        this.partOfRow = partOfRow;
        this.firsts = firsts;
        sizes = new int[firsts.length];
        for (int part : partOfRow) {
            sizes[part]++;
        }
    }

    /** Rows of equal key are one part. */
    public static Partition of(long[] keys) {
        int[] slots = new int[keys.length + keys.length / 2 + 1];
        int[] partOfRow = new int[keys.length];
        int[] firsts = new int[keys.length];
        int count = 0;
        for (int row = 0; row < keys.length; row++) {
            int slot = (int) (((CellHashes.mix(keys[row]) >>> 32) * slots.length) >>> 32);
            while (slots[slot] != 0 && keys[firsts[slots[slot] - 1]] != keys[row]) {
                slot = slot + 1 == slots.length ? 0 : slot + 1;
            }
            if (slots[slot] == 0) {
                firsts[count] = row;
                slots[slot] = ++count;
            }
            partOfRow[row] = slots[slot] - 1;
        }
        return new Partition(partOfRow, Arrays.copyOf(firsts, count));
    }

    /** Each row's part. */
    public int[] codes() {
        return partOfRow.clone();
    }

    public int rows() {
        return partOfRow.length;
    }

    public int count() {
        return sizes.length;
    }

    public int part(int row) {
        return partOfRow[row];
    }

    public int size(int part) {
        return sizes[part];
    }

    public int first(int part) {
        return firsts[part];
    }

    /** How many rows are not alone in their part. */
    public int repeatedRows() {
        int repeated = 0;
        for (int size : sizes) {
            repeated += size > 1 ? size : 0;
        }
        return repeated;
    }

    /** The chance that two rows, drawn with replacement, are in one part. */
    double collisionRate() {
        double squares = 0;
        for (int size : sizes) {
            squares += (double) size * size;
        }
        return squares / rows() / rows();
    }

    /** The marks, spread to every row that shares a part with a marked one. */
    public boolean[] spread(boolean[] marks) {
        boolean[] marked = new boolean[count()];
        for (int row = 0; row < marks.length; row++) {
            marked[partOfRow[row]] |= marks[row];
        }
        boolean[] spread = new boolean[marks.length];
        for (int row = 0; row < marks.length; row++) {
            spread[row] = marked[partOfRow[row]];
        }
        return spread;
    }
}
