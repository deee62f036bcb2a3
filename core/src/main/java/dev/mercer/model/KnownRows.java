package dev.mercer.model;

import java.util.List;

/**
 * What a model remembers of the rows that shaped it, so as never to be certified by them.
 *
 * @param sketches the training rows and their groups; then, if the kernel came from another model, the rows that chose it
 * @param heldOut the {@link RowHashes#fingerprint} of the rows that certified it
 * @param telling whether a row that equals a training row is unlikely to do so by chance
 */
record KnownRows(List<RowSketch> sketches, long heldOut, boolean telling) {
    static final KnownRows NONE = new KnownRows(List.of(), 0, false);

    KnownRows {
        sketches = List.copyOf(sketches);
    }

    /** For each row, whether it or its group is known. {@code groups} is empty where there are none. */
    boolean[] seen(long[] rows, long[] groups) {
        boolean[] seen = new boolean[rows.length];
        for (RowSketch sketch : sketches) {
            for (int row = 0; row < seen.length; row++) {
                seen[row] |= sketch.contains(rows[row]) || (groups.length > 0 && sketch.contains(groups[row]));
            }
        }
        return seen;
    }

    /** Only the rows that chose the kernel. */
    KnownRows choosers() {
        return new KnownRows(sketches.subList(Math.max(sketches.size() - 1, 0), sketches.size()), heldOut, telling);
    }
}
