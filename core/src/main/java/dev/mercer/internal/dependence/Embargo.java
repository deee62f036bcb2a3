package dev.mercer.internal.dependence;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.table.Table;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * Keeps from training the further rows that belong with a sample's held-out rows.
 *
 * @param records the ascending keys of the records that are held out whole
 * @param from in a series, the time from which all rows are held out
 */
@SuppressWarnings("ArrayRecordComponent")
public record Embargo(RecordKey key, long[] records, Optional<Series> series, double from) {
    /** The embargo for a sample's {@code heldOut} rows, of which those in {@code whole} stand for their records. */
    public static Embargo around(RecordKey key, Table heldOut, Table whole, Optional<Series> series) {
        double from = series.stream()
                .flatMapToDouble(found -> Arrays.stream(found.times(heldOut)))
                .min()
                .orElse(Double.POSITIVE_INFINITY);
        return new Embargo(
                key, LongStream.of(key.ofFeatures(whole)).sorted().distinct().toArray(), series, from);
    }

    public boolean isOpen() {
        return records.length == 0 && series.isEmpty();
    }

    /** The rows that may train. */
    public int[] admitted(Table rows) {
        long[] keys = key.ofFeatures(rows);
        double[] times = series.map(found -> found.times(rows)).orElse(new double[rows.rows()]);
        return Indices.where(rows.rows(), row -> times[row] < from && Arrays.binarySearch(records, keys[row]) < 0);
    }
}
