package dev.mercer.internal.dependence;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.table.Field;
import dev.mercer.table.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/**
 * Keeps from training the further rows that belong with a sample's held-out rows.
 *
 * @param group the column of declared groups; without one, the {@code key} tells which rows belong together
 * @param barred the ascending keys of the groups, or else of the records, that are held out whole
 * @param from in a series, the time from which all rows are held out; with groups, all that start then or later
 */
@SuppressWarnings("ArrayRecordComponent")
public record Embargo(RecordKey key, Optional<String> group, long[] barred, Optional<Series> series, double from) {
    /** The embargo for a sample's {@code heldOut} rows, of which those in {@code whole} stand for their records. */
    public static Embargo around(
            Observations sample, Design design, Optional<Series> found, Table heldOut, Table whole) {
        RecordKey key = RecordKey.of(sample);
        Optional<Series> series = found.or(() -> design.time().map(time -> new Series(time.name(), List.of())));
        // Where everything starts at once, chance made the split, and that time still trains.
        double from = Math.max(earliest(series, heldOut), Math.nextUp(earliest(series, sample.table())));
        long[] barred = design.groups(heldOut).map(RowHashes::ofGroups).orElseGet(() -> key.ofFeatures(whole));
        return new Embargo(key, design.group().map(Field::name), new long[0], series, from).and(barred);
    }

    private static double earliest(Optional<Series> series, Table rows) {
        return series.map(found -> DoubleStream.of(found.times(rows)))
                .orElseGet(DoubleStream::empty)
                .min()
                .orElse(Double.POSITIVE_INFINITY);
    }

    /** Also bars these keys. A row does not show when its group started, so the caller must name the late groups. */
    public Embargo and(long[] keys) {
        LongStream both = LongStream.concat(LongStream.of(barred), LongStream.of(keys));
        return new Embargo(key, group, both.sorted().toArray(), series, from);
    }

    public boolean isOpen() {
        return barred.length == 0 && series.isEmpty();
    }

    /** The rows that may train. */
    public int[] admitted(Table rows) {
        long[] keys = group.map(name -> RowHashes.ofGroups(rows.column(name))).orElseGet(() -> key.ofFeatures(rows));
        Optional<double[]> times = series.filter(unused -> group.isEmpty()).map(found -> found.times(rows));
        return Indices.where(
                rows.rows(),
                row -> (times.isEmpty() || times.get()[row] < from) && Arrays.binarySearch(barred, keys[row]) < 0);
    }
}
