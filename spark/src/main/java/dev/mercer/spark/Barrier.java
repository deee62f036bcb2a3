package dev.mercer.spark;

import dev.mercer.internal.dependence.Embargo;
import dev.mercer.internal.store.Packed;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Keeps the held-out rows from the solve. They were chosen once, on the driver; no task decides anything. */
@FunctionalInterface
interface Barrier extends Serializable {
    /** The rows of a partition that may train. */
    Stream<byte[]> trainingRows(int partition, Iterator<byte[]> rows);

    /**
     * Bars the held-out rows and no others. Each is found again in its partition by its cells, since a retried task may
     * meet the rows in another order; where several are equal, it makes no difference which is taken.
     */
    static Barrier exactly(Sample heldOut) {
        int[] partitions =
                heldOut.rows().stream().mapToInt(Sample.Drawn::partition).toArray();
        long[] hashes = heldOut.rows().stream()
                .mapToLong(row -> Layout.hash(row.packed()))
                .toArray();
        return (partition, rows) -> {
            Map<Long, Integer> owed = new HashMap<>();
            for (int row = 0; row < hashes.length; row++) {
                if (partitions[row] == partition) {
                    owed.merge(hashes[row], 1, Integer::sum);
                }
            }
            return Run.stream(rows)
                    .filter(row -> owed.computeIfPresent(Layout.hash(row), (hash, left) -> left > 0 ? left - 1 : null)
                            == null);
        };
    }

    /** Also bars the rows that core keeps with the held-out ones: the rest of their groups, records or period. */
    default Barrier and(Embargo embargo, Layout layout) {
        if (embargo.isOpen()) {
            return this;
        }
        byte[] shipped = Packed.pack(embargo);
        return (partition, rows) -> {
            Embargo own = Packed.unpack(shipped, Embargo.class);
            return Layout.batches(trainingRows(partition, rows).iterator())
                    .flatMap(batch -> Arrays.stream(own.admitted(layout.table(batch, List.of())))
                            .mapToObj(batch::get));
        };
    }
}
