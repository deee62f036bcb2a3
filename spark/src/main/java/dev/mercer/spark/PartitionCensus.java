package dev.mercer.spark;

import dev.mercer.internal.loops.Backend;
import dev.mercer.spark.Layout.State;
import java.util.Iterator;

/**
 * What the first pass found in one partition.
 *
 * @param rows the usable ones, which alone have a place in the DataFrame's numbering
 * @param checksum by which a partition that is computed again is known to be the same
 * @param simd whether the executor has the vector module
 */
record PartitionCensus(
        long rows, long incomplete, long unlabelled, long weightless, long bytes, long checksum, boolean simd) {
    static PartitionCensus of(Iterator<byte[]> packed, boolean ordered) {
        long[] counts = new long[State.values().length];
        long bytes = 0;
        long checksum = 0;
        while (packed.hasNext()) {
            byte[] row = packed.next();
            counts[row[0]]++;
            bytes += row.length;
            checksum = extend(checksum, row, ordered);
        }
        long incomplete = counts[State.INCOMPLETE.code()];
        long usable = counts[State.COMPLETE.code()] + incomplete;
        long unlabelled = counts[State.UNLABELLED.code()];
        long weightless = counts[State.WEIGHTLESS.code()];
        return new PartitionCensus(usable, incomplete, unlabelled, weightless, bytes, checksum, Backend.isSimd());
    }

    /** The checksum with one more row. Unless {@code ordered}, the rows' order has no say. */
    static long extend(long checksum, byte[] row, boolean ordered) {
        return checksum * (ordered ? 31 : 1) + Layout.hash(row);
    }

    PartitionCensus plus(PartitionCensus other) {
        return new PartitionCensus(
                rows + other.rows,
                incomplete + other.incomplete,
                unlabelled + other.unlabelled,
                weightless + other.weightless,
                bytes + other.bytes,
                checksum + other.checksum,
                simd && other.simd);
    }
}
