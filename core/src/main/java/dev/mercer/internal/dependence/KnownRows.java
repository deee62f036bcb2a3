package dev.mercer.internal.dependence;

import dev.mercer.internal.sampling.Partition;
import dev.mercer.table.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/**
 * What a model remembers of the rows that shaped it, so as never to be certified by them.
 *
 * @param sketches the training rows and their groups; then, if the kernel came from another model, the rows that chose it
 * @param heldOut the {@link RowHashes#fingerprint} of the rows that certified it
 * @param identifying whether hardly any training row equals another
 * @param matchRate a bound on the chance that a new row equals one of them; format 1 has none
 */
public record KnownRows(List<RowSketch> sketches, long heldOut, boolean identifying, OptionalDouble matchRate) {
    public static final KnownRows NONE = new KnownRows(List.of(), 0, true, OptionalDouble.of(0));

    private static final double HARDLY_ANY = 0.01;

    public KnownRows {
        sketches = List.copyOf(sketches);
    }

    /** Remembers some training rows, and the names of their groups. */
    public static KnownRows of(long[] rows, long[] groups) {
        Partition equalRows = Partition.of(rows);
        RowSketch sketch = RowSketch.of(rows.length + Partition.of(groups).count(), rows, groups);
        return new KnownRows(
                List.of(sketch), 0, hardlyRepeat(equalRows), OptionalDouble.of(Overlap.matchRate(equalRows)));
    }

    /** These rows, and those that chose the kernel. */
    public KnownRows and(KnownRows choosers) {
        List<RowSketch> both = new ArrayList<>(sketches);
        both.addAll(choosers.sketches);
        double rate = Math.min(1, matchRate.orElse(1) + choosers.matchRate.orElse(1));
        return new KnownRows(both, heldOut, identifying && choosers.identifying, OptionalDouble.of(rate));
    }

    public KnownRows certifiedBy(long fingerprint) {
        return new KnownRows(sketches, fingerprint, identifying, matchRate);
    }

    /** For a model that trained on more rows than these. */
    public KnownRows forgotten() {
        return new KnownRows(List.of(), heldOut, identifying, matchRate);
    }

    /** Only the rows that chose the kernel. */
    public KnownRows choosers() {
        List<RowSketch> last = sketches.subList(Math.max(sketches.size() - 1, 0), sketches.size());
        return new KnownRows(last, heldOut, identifying, matchRate);
    }

    /** Whether there are rows, and hardly any equals another. In format 1, {@code identifying} meant less than that. */
    public boolean hardlyRepeat() {
        return identifying && matchRate.isPresent() && !sketches.isEmpty();
    }

    public static boolean hardlyRepeat(Partition equalRows) {
        return equalRows.repeatedRows() < HARDLY_ANY * equalRows.rows();
    }

    /** The rows that are known by their cells. */
    public Overlap overlap(long[] rows) {
        return Overlap.of(contains(List.of(rows)), matchRate.orElse(1));
    }

    /** For each row, whether its group is known by name. */
    public boolean[] named(Column groups) {
        return contains(RowHashes.ofSpellings(groups));
    }

    private boolean[] contains(List<long[]> alternatives) {
        boolean[] known = new boolean[alternatives.get(0).length];
        for (RowSketch sketch : sketches) {
            for (long[] hashes : alternatives) {
                for (int row = 0; row < known.length; row++) {
                    known[row] = known[row] || sketch.contains(hashes[row]);
                }
            }
        }
        return known;
    }
}
