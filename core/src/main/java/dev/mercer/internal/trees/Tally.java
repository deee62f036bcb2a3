package dev.mercer.internal.trees;

import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import java.util.Arrays;

/**
 * What the training rows say of each category of a column, or each pair of categories of two.
 *
 * @param second the same as {@code first}, for one column
 * @param keys ascending
 * @param values a row for each key, and a last one for any other: the shrunken mean targets, and then the count
 */
@SuppressWarnings("ArrayRecordComponent")
public record Tally(int first, int second, long[] keys, Matrix values) {
    /** A key is the first code times this, plus the second. Both count from 1, since an unseen category has the code -1. */
    public static final long RADIX = 1L << 26;

    public Tally {
        boolean valid = first >= 0 && second >= 0 && values.rows() == keys.length + 1;
        for (int k = 1; k < keys.length; k++) {
            valid &= keys[k] > keys[k - 1];
        }
        if (!valid) {
            throw new InputException("a tally needs ascending keys, and values for each and for any other");
        }
    }

    public static long key(double first, double second) {
        return ((long) (first + 1)) * RADIX + (long) (second + 1);
    }

    /** The row of {@link #values} for an encoded row. */
    int place(double[] row) {
        int found = Arrays.binarySearch(keys, key(row[first], row[second]));
        return found >= 0 ? found : keys.length;
    }
}
