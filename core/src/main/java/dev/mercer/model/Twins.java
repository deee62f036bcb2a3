package dev.mercer.model;

import dev.mercer.numeric.Points;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Tells rows that are copies of each other from independent rows that happen to coincide. */
final class Twins {
    /** Half, less a margin for the twins that a split has parted. */
    private static final double MOST = 0.45;

    private static final double RARE_BY_CHANCE = 0.1;
    private static final int MOST_PAIRS = 20_000;
    private static final int MOST_CELLS = 4_000_000;

    private Twins() {}

    /** Whether most rows have a twin, and not by chance. */
    static boolean areCopies(long[] hashes, Points points, double[] targets) {
        long[] sorted = hashes.clone();
        Arrays.sort(sorted);
        int twinned = 0;
        for (int i = 0; i < sorted.length; i++) {
            boolean afterTwin = i > 0 && sorted[i - 1] == sorted[i];
            twinned += afterTwin || (i + 1 < sorted.length && sorted[i + 1] == sorted[i]) ? 1 : 0;
        }
        return twinned > MOST * sorted.length && beyondChance(points, targets, targets.length);
    }

    /**
     * Whether the columns have too many values for twins to be chance: were the columns independent, a row would seldom
     * have one among {@code others} rows like these.
     */
    static boolean beyondChance(Points points, double[] targets, long others) {
        int pairs = Math.max(Math.min(MOST_PAIRS, MOST_CELLS / (points.columns() + 1)), 50);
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
        double expectedTwins = (double) others;
        for (int count : matches) {
            expectedTwins *= (count + 1.0) / (pairs + 1.0);
        }
        return expectedTwins < RARE_BY_CHANCE;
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
