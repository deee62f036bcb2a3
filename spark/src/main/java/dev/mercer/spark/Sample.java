package dev.mercer.spark;

import dev.mercer.internal.dependence.Beyond;
import dev.mercer.internal.dependence.RecordKey;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.store.Packed;
import dev.mercer.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.broadcast.Broadcast;

/** The rows that the driver holds, in the DataFrame's order. The seed and the rows' ids alone choose them. */
record Sample(Layout layout, List<Sample.Drawn> rows) {

    /** A packed row, and where it came from. */
    @SuppressWarnings("ArrayRecordComponent")
    record Drawn(long id, int partition, byte[] packed) {}

    static Sample draw(PackedRows source, int most, long seed) {
        long[] starts = source.starts();
        long count = starts[starts.length - 1];
        SplittableRandom random = Purpose.CLUSTER_SAMPLE.random(seed);
        LongStream chosen = count <= most
                ? LongStream.range(0, count)
                : random.longs(0, count).distinct();
        long[] ids = chosen.limit(most).sorted().toArray();
        Broadcast<long[]> wanted = source.context().broadcast(ids);
        List<byte[]> parts = source.map((partition, packed) -> {
                    long[] sorted = wanted.value();
                    List<byte[]> found = new ArrayList<>();
                    for (long id = starts[partition]; packed.hasNext(); id++) {
                        byte[] row = packed.next();
                        if (Arrays.binarySearch(sorted, id) >= 0) {
                            found.add(row);
                        }
                    }
                    return Stream.of(Layout.join(found));
                })
                .collect();
        wanted.destroy();
        List<Drawn> rows = new ArrayList<>();
        for (int partition = 0; partition < parts.size(); partition++) {
            for (byte[] row : Layout.split(parts.get(partition))) {
                rows.add(new Drawn(ids[rows.size()], partition, row));
            }
        }
        return new Sample(source.layout(), rows);
    }

    Table table(List<String> notes) {
        return layout.table(rows.stream().map(Drawn::packed).toList(), notes);
    }

    /** The rows that a part of {@link #table} holds. */
    Sample in(Table part) {
        IntStream places = IntStream.range(0, part.rows()).map(row -> part.rowNumber(row) - 1);
        return new Sample(layout, places.mapToObj(rows::get).toList());
    }

    /** How the rest of the source repeats these rows, which are those of {@code table}. */
    Beyond beyond(PackedRows source, Table table, RecordKey key, long allRows) {
        long[] own = key.ofRows(table);
        long[] keys = LongStream.of(own).sorted().distinct().toArray();
        Broadcast<long[]> wanted = source.context().broadcast(keys);
        byte[] shipped = Packed.pack(key);
        Layout rowLayout = layout;
        long[] counts = source.map((partition, packed) -> {
                    RecordKey same = Packed.unpack(shipped, RecordKey.class);
                    long[] found = new long[wanted.value().length];
                    Layout.batches(packed)
                            .flatMapToLong(batch -> LongStream.of(same.ofRows(rowLayout.table(batch, List.of()))))
                            .mapToInt(hash -> Arrays.binarySearch(wanted.value(), hash))
                            .filter(place -> place >= 0)
                            .forEach(place -> found[place]++);
                    return Stream.of(found);
                })
                .treeReduce((one, other) -> {
                    Arrays.setAll(one, place -> one[place] + other[place]);
                    return one;
                });
        wanted.destroy();
        LongStream.of(own).forEach(hash -> counts[Arrays.binarySearch(keys, hash)]--);
        int[] copies = LongStream.of(own)
                .mapToInt(hash -> (int) Math.min(counts[Arrays.binarySearch(keys, hash)], Integer.MAX_VALUE))
                .toArray();
        return IntStream.of(copies).anyMatch(count -> count > 0)
                ? new Beyond((double) allRows / rows.size(), copies)
                : Beyond.NOTHING;
    }
}
