package dev.mercer.spark;

import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Keeps the held-out rows from the solve. They were chosen once, on the driver; no task decides anything. */
@FunctionalInterface
interface Barrier extends Serializable {
    /** A test that is put once to each row of the partition, in order. */
    Predicate<byte[]> barsIn(int partition);

    default Stream<byte[]> trainingRows(int partition, Iterator<byte[]> rows) {
        return Run.stream(rows).filter(barsIn(partition).negate());
    }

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
        return partition -> {
            Map<Long, Integer> owed = new HashMap<>();
            for (int row = 0; row < hashes.length; row++) {
                if (partitions[row] == partition) {
                    owed.merge(hashes[row], 1, Integer::sum);
                }
            }
            return row -> owed.computeIfPresent(Layout.hash(row), (hash, left) -> left > 0 ? left - 1 : null) != null;
        };
    }

    /** Bars the held-out rows and every copy of them. */
    static Barrier withCopies(Sample heldOut) {
        Layout layout = heldOut.layout();
        long[] hashes = heldOut.twinHashes();
        return partition -> row -> Arrays.binarySearch(hashes, layout.twinHash(row)) >= 0;
    }

    /** Bars the whole end of a series from which the sample's held-out rows come. */
    static Barrier period(Sample heldOut, Sample sample, long[] starts) {
        long from = heldOut.firstId() == sample.firstId() ? 0 : heldOut.firstId();
        long to = heldOut.lastId() == sample.lastId() ? Long.MAX_VALUE : heldOut.lastId();
        return partition -> {
            AtomicLong next = new AtomicLong(starts[partition]);
            return row -> {
                long id = next.getAndIncrement();
                return id >= from && id <= to;
            };
        };
    }

    /** How many of the held-out rows have a twin among the rows that {@link #exactly} lets through. */
    static long twinned(Source source, Sample heldOut) {
        Barrier exactly = exactly(heldOut);
        Layout layout = heldOut.layout();
        long[] hashes = heldOut.twinHashes();
        List<Long> found = source.map((partition, rows) -> exactly.trainingRows(partition, rows)
                        .map(layout::twinHash)
                        .filter(hash -> Arrays.binarySearch(hashes, hash) >= 0)
                        .distinct())
                .distinct(1)
                .collect();
        long[] sorted = found.stream().mapToLong(Long::longValue).sorted().toArray();
        return heldOut.rows().stream()
                .filter(row -> Arrays.binarySearch(sorted, layout.twinHash(row.packed())) >= 0)
                .count();
    }
}
