package dev.mercer.internal.dependence;

import dev.mercer.certificate.Binomial;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Partition;

/**
 * Which of some rows equal rows that shaped a model.
 *
 * @param mayBeChance whether new rows could match so often; if not, some of these are those very rows
 */
@SuppressWarnings("ArrayRecordComponent")
public record Overlap(boolean[] seen, boolean mayBeChance) {
    /** Matches are beyond chance only if new rows would make so many less often than this. */
    private static final double SIGNIFICANCE = 1e-6;

    public static Overlap none(int rows) {
        return new Overlap(new boolean[rows], true);
    }

    /** {@code matchRate} bounds the chance that a new row matches. */
    public static Overlap of(boolean[] seen, double matchRate) {
        int unseen = Indices.count(seen.length, row -> !seen[row]);
        return new Overlap(
                seen,
                matchRate >= 1 || Binomial.logLowerTail(unseen, seen.length, 1 - matchRate) > Math.log(SIGNIFICANCE));
    }

    /**
     * A bound on the chance that a new row equals one of some rows, from how many of those equal another (Good 1953).
     * The margin is four standard deviations of a count of pairs, and seven pairs, of which none shows once in 1,000.
     */
    public static double matchRate(Partition equalRows) {
        double twins = equalRows.repeatedRows();
        return Math.min(1, (twins + 4 * Math.sqrt(2 * twins) + 14) / equalRows.rows());
    }

    /** The rows that match either. */
    public Overlap or(Overlap other) {
        boolean[] either = seen.clone();
        for (int row = 0; row < either.length; row++) {
            either[row] |= other.seen[row];
        }
        return new Overlap(either, mayBeChance && other.mayBeChance);
    }

    /** What is left after the user's word that the rows are new: only matches that are beyond chance. */
    public Overlap vouchedFor() {
        return mayBeChance ? none(seen.length) : this;
    }

    public int count() {
        return Indices.count(seen.length, row -> seen[row]);
    }
}
