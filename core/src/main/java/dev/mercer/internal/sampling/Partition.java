package dev.mercer.internal.sampling;

import dev.mercer.numeric.InputException;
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
            int slot = SplitMix.place(SplitMix.mix(keys[row]), slots.length);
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

    /** Rows of equal code are one part. */
    public static Partition of(int[] codes) {
        return of(Arrays.stream(codes).asLongStream().toArray());
    }

    /** Each row is a part. */
    public static Partition singletons(int rows) {
        int[] each = Indices.range(0, rows);
        return new Partition(each, each);
    }

    /** The parts of the listed rows alone. */
    Partition select(int[] rows) {
        return of(Indices.select(partOfRow, rows));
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

    /** The first row of a row's part. */
    public int leader(int row) {
        return firsts[partOfRow[row]];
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
    public double collisionRate() {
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

    /** Each part's mean of a value given for each row. */
    public double[] means(double[] rowValues) {
        if (rowValues.length != rows()) {
            throw new InputException("expected a value for each of " + rows() + " rows, got " + rowValues.length);
        }
        double[] means = new double[count()];
        for (int row = 0; row < rowValues.length; row++) {
            means[partOfRow[row]] += rowValues[row];
        }
        Arrays.setAll(means, part -> means[part] / sizes[part]);
        return means;
    }

    /** The rows of each part, as they come in {@code order}, which lists every row. */
    public int[][] members(int[] order) {
        int[][] members = new int[count()][];
        Arrays.setAll(members, part -> new int[sizes[part]]);
        int[] filled = new int[count()];
        for (int row : order) {
            members[partOfRow[row]][filled[partOfRow[row]]++] = row;
        }
        return members;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Partition that && Arrays.equals(partOfRow, that.partOfRow);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(partOfRow);
    }
}
