package dev.mercer.spark;

import dev.mercer.internal.dependence.RowHashes;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.SplitMix;
import dev.mercer.table.Table;
import java.io.Serializable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * A DataFrame's groups, under core's keys for their names. The claim weighs groups equally and a sample of rows would
 * favour the large ones, so the sample is of groups, each as likely as any other.
 */
final class Groups {
    /** A fifth of these are the 200 that core wants to hold out. Groups too large for that many to fit are thinned. */
    private static final int ENOUGH = 1000;

    private final PackedRows source;
    private final boolean timed;
    private final JavaPairRDD<Long, Member> members;
    private final JavaPairRDD<Long, Extent> extents;

    /** A row of a group. It and {@link Extent} are no records, since Kryo cannot shuffle those. */
    private static final class Member implements Serializable {
        private static final long serialVersionUID = 1L;

        final long id;
        final int partition;
        final double time;
        final byte[] packed;

        Member(long id, int partition, double time, byte[] packed) {
            this.id = id;
            this.partition = partition;
            this.time = time;
            this.packed = packed;
        }
    }

    /** A group's number of rows, and the time and id of the earliest. */
    private static final class Extent implements Serializable {
        private static final long serialVersionUID = 1L;

        final long rows;
        final double start;
        final long first;

        Extent(long rows, double start, long first) {
            this.rows = rows;
            this.start = start;
            this.first = first;
        }

        Extent plus(Extent other) {
            Extent earlier = start < other.start || (start == other.start && first < other.first) ? this : other;
            return new Extent(rows + other.rows, earlier.start, earlier.first);
        }
    }

    Groups(PackedRows source, String group, Optional<String> time) {
        this.source = source;
        timed = time.isPresent();
        members = members(source, group, time.orElse(null));
        extents = members.mapValues(row -> new Extent(1, row.time, row.id)).reduceByKey(Extent::plus);
    }

    private static JavaPairRDD<Long, Member> members(PackedRows source, String group, @Nullable String time) {
        Layout layout = source.layout();
        long[] starts = source.starts();
        return JavaPairRDD.fromJavaRDD(source.map((partition, packed) -> Run.ofLength(packed, 0, Layout.BATCH_ROWS)
                .flatMap(run -> {
                    List<byte[]> rows = run.items();
                    Table table = layout.table(rows, List.of());
                    long[] keys = RowHashes.ofGroups(table.column(group));
                    double[] times = time == null
                            ? new double[keys.length]
                            : table.continuous(time).values();
                    long first = starts[partition] + run.key() * Layout.BATCH_ROWS;
                    return IntStream.range(0, keys.length)
                            .mapToObj(row -> new Tuple2<>(
                                    keys[row], new Member(first + row, partition, times[row], rows.get(row))));
                })));
    }

    /**
     * At most {@code most} of all the {@code rows}. The rows of a thinned group are a uniform choice, so their mean loss
     * has the group's as its expectation. With times they include the earliest, by which core orders the groups.
     */
    Sample draw(int most, long rows, long seed) {
        SplittableRandom random = Purpose.CLUSTER_SAMPLE.random(seed);
        long groupSalt = random.nextLong();
        long rowSalt = random.nextLong();
        int count = (int) Math.min(most, Math.max(ENOUGH, (double) most * (double) extents.count() / (double) rows));
        List<Tuple2<Long, Extent>> chosen = extents.keyBy(group -> SplitMix.mix(group._1() + groupSalt))
                .sortByKey()
                .values()
                .take(count);
        long each = rowsEach(chosen.stream().mapToLong(group -> group._2().rows).toArray(), most);
        Map<Long, Long> firsts = new HashMap<>();
        chosen.forEach(group -> firsts.put(group._1(), timed ? group._2().first : -1));
        Broadcast<Map<Long, Long>> wanted = source.context().broadcast(firsts);
        List<Member> drawn = members.filter(row -> wanted.value().containsKey(row._1()))
                .mapToPair(row -> {
                    boolean first =
                            Long.valueOf(row._2().id).equals(wanted.value().get(row._1()));
                    long place = first ? Long.MIN_VALUE : SplitMix.mix(row._2().id + rowSalt);
                    return new Tuple2<>(row._1(), new TreeMap<>(Map.of(place, row._2())));
                })
                .reduceByKey((line, more) -> {
                    line.putAll(more);
                    while (line.size() > each) {
                        line.pollLastEntry();
                    }
                    return line;
                })
                .flatMap(group -> group._2().values().iterator())
                .collect();
        wanted.destroy();
        return new Sample(
                source.layout(),
                drawn.stream()
                        .map(row -> new Sample.Drawn(row.id, row.partition, row.packed))
                        .sorted(Comparator.comparingLong(Sample.Drawn::id))
                        .toList());
    }

    /** The most rows that a group may give, if groups of these sizes are to give at most {@code most} in all. */
    private static long rowsEach(long[] sizes, int most) {
        long[] ascending = LongStream.of(sizes).sorted().toArray();
        long left = most;
        for (int group = 0; group < ascending.length; group++) {
            long share = left / (ascending.length - group);
            if (ascending[group] > share) {
                return share;
            }
            left -= ascending[group];
        }
        return most;
    }

    /** The keys of the groups that have no row before {@code time}. */
    long[] startingFrom(double time) {
        List<long[]> parts = extents.filter(group -> group._2().start >= time)
                .keys()
                .glom()
                .map(keys -> keys.stream().mapToLong(Long::longValue).toArray())
                .collect();
        return parts.stream().flatMapToLong(LongStream::of).toArray();
    }
}
