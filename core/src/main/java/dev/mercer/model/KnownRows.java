package dev.mercer.model;

import dev.mercer.numeric.Indices;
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

    /**
     * For each row, whether it is known. With {@code groups}, which is empty where there are none, a whole group is known
     * by its name or by any row that cannot be a coincidence.
     */
    boolean[] seen(long[] rows, long[] groups) {
        boolean grouped = groups.length > 0;
        int[] units = grouped ? Twins.codes(groups) : Indices.range(0, rows.length);
        boolean[] known = new boolean[rows.length];
        for (RowSketch sketch : sketches) {
            for (int row = 0; row < rows.length; row++) {
                known[units[row]] |= grouped
                        ? sketch.contains(groups[row]) || (telling && sketch.contains(rows[row]))
                        : sketch.contains(rows[row]);
            }
        }
        boolean[] seen = new boolean[rows.length];
        for (int row = 0; row < rows.length; row++) {
            seen[row] = known[units[row]];
        }
        return seen;
    }

    /** Only the rows that chose the kernel. */
    KnownRows choosers() {
        return new KnownRows(sketches.subList(Math.max(sketches.size() - 1, 0), sketches.size()), heldOut, telling);
    }
}
