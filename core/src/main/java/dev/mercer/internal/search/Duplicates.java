package dev.mercer.internal.search;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.tuning.TrainingSet;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Finds repeated records, which would persuade the search that there is no noise. */
final class Duplicates {
    /** Rows with equal columns are copies if their targets agree this often. */
    private static final double AGREEMENT = 0.9;

    private Duplicates() {}

    /** The rows less any copies of earlier ones. Where equal rows are common, or disagree, they are chance and all stay. */
    static int[] distinctRows(TrainingSet rows) {
        Map<Long, Integer> firstWithColumns = new HashMap<>();
        int[] kept = new int[rows.rows()];
        int count = 0;
        int repeats = 0;
        for (int row = 0; row < kept.length; row++) {
            Integer first = firstWithColumns.putIfAbsent(hash(rows.points().row(row)), row);
            repeats += first == null ? 0 : 1;
            if (first == null
                    || !Arrays.equals(rows.targets().row(first), rows.targets().row(row))) {
                kept[count++] = row;
            }
        }
        boolean copies = kept.length - count >= AGREEMENT * repeats && (!rows.classes() || 2 * repeats < kept.length);
        return copies ? Arrays.copyOf(kept, count) : Indices.range(0, kept.length);
    }

    private static long hash(double[] cells) {
        long hash = 0;
        for (double cell : cells) {
            hash = Long.rotateLeft((hash ^ Double.doubleToLongBits(cell)) * 0x9E3779B97F4A7C15L, 29);
        }
        return hash;
    }
}
