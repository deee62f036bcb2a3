package dev.mercer.internal.io.headers;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** A column of numbers, for asking whether some of its rows are the sums of those between them. */
final class RunningSums {
    /** So many rows are enough to tell. */
    static final int TESTED = 50;

    /** A total may cover other levels of totals, each of which counts the same rows again. */
    private static final int LEVELS = 3;

    /** Small numbers are often sums by chance: it takes one of five digits, two of three, three of two or nine of one. */
    private static final double ENOUGH_DIGITS = 4.5;

    private final double[] values;

    /** The sum of the file's rows above each row. */
    private final double[] above;

    private final BitSet suspects;

    /** {@code earlier} is the sum of the file's rows before these, and {@code suspects} may be totals of any level. */
    RunningSums(double[] values, double earlier, BitSet suspects) {
        this.suspects = suspects;
        this.values = values;
        above = new double[values.length + 1];
        above[0] = earlier;
        for (int row = 0; row < values.length; row++) {
            above[row + 1] = above[row] + (Double.isNaN(values[row]) ? 0 : values[row]);
        }
    }

    boolean hasValueIn(int[] rows) {
        return Arrays.stream(rows).anyMatch(row -> !Double.isNaN(values[row]));
    }

    /** Whether most of these rows, and {@code fewest} at least, hold the sum of the rows on one side of them. */
    boolean areMostlyIn(int[] rows, int fewest) {
        int sums = 0;
        int others = 0;
        double evidence = 0;
        for (int i = 0; i < Math.min(rows.length, TESTED); i++) {
            int row = rows[i];
            int from = i == 0 ? 0 : rows[i - 1] + 1;
            int to = i + 1 == rows.length ? values.length : rows[i + 1];
            int nearest = suspects.previousSetBit(row - 1) + 1;
            double value = values[row];
            // In a design that repeats, 3 follows 1 and 2 every time.
            boolean telling = value != 0 && (i == 0 || value != values[rows[i - 1]]);
            boolean sum = isSum(value, above[row] - (i == 0 ? 0 : above[from]), row - from)
                    || isSum(value, above[row] - above[nearest], row - nearest)
                    || isSum(value, above[to] - above[row + 1], to - row - 1);
            if (telling && sum) {
                sums++;
                evidence += digits(value) - 0.5;
            } else if (!(row - from == 1 && value == values[from])) { // The total of one row shows nothing.
                others++;
            }
        }
        return sums >= fewest && sums > others && evidence >= ENOUGH_DIGITS;
    }

    /** The digits down to the units or the last decimal, but no further than the hundredths, to which sums are matched. */
    private static int digits(double value) {
        int decimals =
                Math.min(Math.max(BigDecimal.valueOf(value).stripTrailingZeros().scale(), 0), 2);
        return Math.max((int) Math.floor(Math.log10(Math.abs(value))) + 1 + decimals, 1);
    }

    private static boolean isSum(double value, double sum, int rows) {
        return IntStream.rangeClosed(1, Math.min(LEVELS, rows / 2))
                .anyMatch(levels -> Footer.isClose(value, sum / levels));
    }
}
