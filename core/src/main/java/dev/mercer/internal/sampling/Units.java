package dev.mercer.internal.sampling;

import java.util.SplittableRandom;

/** Which rows are independent of which: each row of the others, or only each group of the other groups. */
public record Units(Partition parts, boolean grouped) {
    /** Independent rows. */
    public static Units ofRows(int rows) {
        return new Units(Partition.singletons(rows), false);
    }

    /** Independent groups. */
    public static Units ofGroups(Partition groups) {
        return new Units(groups, true);
    }

    public int rows() {
        return parts.rows();
    }

    /** The number of independent units: the n of every bound. */
    public int count() {
        return parts.count();
    }

    /** The units of the listed rows alone. */
    public Units select(int[] rows) {
        return grouped ? ofGroups(parts.select(rows)) : ofRows(rows.length);
    }

    /** One row of each unit, drawn uniformly: independent rows, which a conformal threshold needs. */
    public int[] oneRowEach(long seed) {
        SplittableRandom random = Purpose.ONE_ROW_EACH.random(seed, 1);
        int[] drawn = new int[count()];
        int[] seen = new int[count()];
        for (int row = 0; row < rows(); row++) {
            int unit = parts.part(row);
            if (random.nextInt(++seen[unit]) == 0) {
                drawn[unit] = row;
            }
        }
        return drawn;
    }
}
