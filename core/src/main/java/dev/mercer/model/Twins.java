package dev.mercer.model;

import dev.mercer.numeric.Points;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Tells rows that are copies of each other from independent rows that happen to coincide.
 *
 * @param share the share of rows that have an exact twin
 * @param telling whether a twin is unlikely to be chance: hardly any row has one, or the columns have too many values
 */
record Twins(double share, boolean telling) {
    /** Half, less a margin for the twins that a split has parted. */
    private static final double MOST = 0.45;

    private static final double HARDLY_ANY = 0.01;
    private static final double RARE_BY_CHANCE = 0.1;
    private static final int MOST_PAIRS = 20_000;
    private static final int USUAL_PAIRS = 2000;
    private static final int LEAST_PAIRS = 50;
    private static final int MOST_CELLS = 4_000_000;

    static Twins among(long[] hashes, Points points, double[] targets) {
        long[] sorted = hashes.clone();
        Arrays.sort(sorted);
        int twinned = 0;
        for (int i = 0; i < sorted.length; i++) {
            boolean afterTwin = i > 0 && sorted[i - 1] == sorted[i];
            twinned += afterTwin || (i + 1 < sorted.length && sorted[i + 1] == sorted[i]) ? 1 : 0;
        }
        double share = (double) twinned / sorted.length;
        return new Twins(share, share < HARDLY_ANY || expectedByChance(points, targets) < RARE_BY_CHANCE);
    }

    /** The twins of a table of {@code rows} rows, from their share in it and a sample of it. */
    static Twins inWhole(double share, long rows, Points points, double[] targets) {
        return new Twins(share, expectedByChance(points, targets) * (double) rows / targets.length < RARE_BY_CHANCE);
    }

    /** Whether most rows have a twin, and not by chance. */
    boolean areCopies() {
        return share > MOST && telling;
    }

    /** Whether {@code twinned} of so many new rows are a minority, and no more than the training rows lead one to expect. */
    boolean explain(int twinned, int rows) {
        double expected = share * rows;
        return twinned < MOST * rows && twinned <= expected + 2 * Math.sqrt(expected);
    }

    /** The same, after the user's word that the rows are independent: any twins among them are then chance. */
    Twins vouchedFor() {
        return new Twins(share, share < HARDLY_ANY);
    }

    /** How many twins a row would have if the columns were independent of each other. */
    private static double expectedByChance(Points points, double[] targets) {
        int affordable = Math.min(MOST_PAIRS, MOST_CELLS / (points.columns() + 1));
        int pairs = Math.max(Math.min(affordable, Math.max(targets.length, USUAL_PAIRS)), LEAST_PAIRS);
        int[] matches = new int[points.columns() + 1];
        SplittableRandom random = new SplittableRandom(0);
        for (int pair = 0; pair < pairs; pair++) {
            int one = random.nextInt(targets.length);
            int other = random.nextInt(targets.length);
            double[] first = points.row(one);
            double[] second = points.row(other);
            for (int column = 0; column < first.length; column++) {
                matches[column] += first[column] == second[column] ? 1 : 0;
            }
            matches[first.length] += targets[one] == targets[other] ? 1 : 0;
        }
        double expected = targets.length;
        for (int count : matches) {
            expected *= (count + 1.0) / (pairs + 1.0);
        }
        return expected;
    }

    /** A code for each hash, equal where the hashes are. */
    static int[] codes(long[] hashes) {
        long[] sorted = hashes.clone();
        Arrays.sort(sorted);
        int[] codes = new int[hashes.length];
        for (int row = 0; row < codes.length; row++) {
            // The search depends on the key alone, so equal keys end at the same place.
            codes[row] = Arrays.binarySearch(sorted, hashes[row]);
        }
        return codes;
    }
}
