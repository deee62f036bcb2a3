package dev.mercer.spark;

import dev.mercer.internal.loops.Backend;
import dev.mercer.internal.store.Packed;
import dev.mercer.numeric.InputException;
import dev.mercer.spark.Layout.State;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.Dependency;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Row;
import org.apache.spark.storage.StorageLevel;
import scala.jdk.javaapi.CollectionConverters;

/**
 * A DataFrame's rows, packed once onto the executors' disks, counted and numbered. A row's id is its place among the
 * usable rows. A partition that is lost and computed again must match its first checksum, or the fit fails.
 */
final class PackedRows implements AutoCloseable {
    private static final int BATCH_ROWS = 1024;

    private final Layout layout;
    private final boolean ordered;
    private final JavaRDD<byte[]> batches;
    private List<PartitionCensus> censuses = List.of();

    /** Work on the usable rows of one partition. It must read them all. */
    @FunctionalInterface
    interface Pass<T> extends Serializable {
        Stream<T> over(int partition, Iterator<byte[]> rows);
    }

    PackedRows(JavaRDD<Row> rows, Layout layout) {
        this.layout = layout;
        ordered = !followsShuffle(rows.rdd());
        batches = rows.map(layout::pack)
                .mapPartitions(packed -> Run.ofLength(packed, 0, BATCH_ROWS)
                        .map(run -> Layout.join(run.items()))
                        .iterator())
                .setName("Mercer rows")
                .persist(StorageLevel.DISK_ONLY());
    }

    private static boolean followsShuffle(RDD<?> last) {
        Set<Integer> seen = new HashSet<>();
        for (Deque<RDD<?>> left = new ArrayDeque<>(List.of(last)); !left.isEmpty(); ) {
            for (Dependency<?> parent : CollectionConverters.asJava(left.pop().dependencies())) {
                if (parent instanceof ShuffleDependency<?, ?, ?>) {
                    return true;
                } else if (seen.add(parent.rdd().id())) {
                    left.push(parent.rdd());
                }
            }
        }
        return false;
    }

    /** Runs the first pass, which every other needs, and returns its totals. */
    PartitionCensus count() {
        boolean inOrder = ordered;
        JavaRDD<byte[]> packed = batches.mapPartitions(joined ->
                List.of(Packed.pack(PartitionCensus.of(rows(joined), inOrder))).iterator());
        censuses = packed.collect().stream()
                .map(bytes -> Packed.unpack(bytes, PartitionCensus.class))
                .toList();
        return censuses.stream().reduce(new PartitionCensus(0, 0, 0, 0, 0, 0, Backend.isSimd()), PartitionCensus::plus);
    }

    Layout layout() {
        return layout;
    }

    /** Whether a partition's rows come in the same order every time. After a shuffle they need not. */
    boolean ordered() {
        return ordered;
    }

    JavaSparkContext context() {
        return JavaSparkContext.fromSparkContext(batches.context());
    }

    /** The id of each partition's first row, and lastly the number of rows. */
    long[] starts() {
        return starts(censuses.stream().map(PartitionCensus::rows).toList());
    }

    static long[] starts(List<Long> counts) {
        long[] starts = Stream.concat(Stream.of(0L), counts.stream())
                .mapToLong(Long::longValue)
                .toArray();
        Arrays.parallelPrefix(starts, Long::sum);
        return starts;
    }

    <T> JavaRDD<T> map(Pass<T> pass) {
        long[] checksums =
                censuses.stream().mapToLong(PartitionCensus::checksum).toArray();
        boolean inOrder = ordered;
        return batches.mapPartitionsWithIndex(
                (partition, joined) -> {
                    Stream<byte[]> all = Run.stream(checked(rows(joined), inOrder, checksums[partition]));
                    return pass.over(
                                    partition,
                                    all.filter(row -> State.of(row).usable()).iterator())
                            .iterator();
                },
                false);
    }

    private static Iterator<byte[]> rows(Iterator<byte[]> joined) {
        return Layout.split(Run.stream(joined)).iterator();
    }

    @Override
    public void close() {
        batches.unpersist(false);
    }

    /** Fails at the end of a partition that has changed, before its task can deliver anything. */
    private static Iterator<byte[]> checked(Iterator<byte[]> rows, boolean ordered, long expected) {
        return new Iterator<>() {
            private long checksum;

            @Override
            public boolean hasNext() {
                boolean more = rows.hasNext();
                if (!more && checksum != expected) {
                    throw new InputException(
                            Layout.SOURCE + " gave other rows when a lost partition was computed again;"
                                    + " checkpoint it, or write it out and read it back, before the fit");
                }
                return more;
            }

            @Override
            public byte[] next() {
                byte[] row = rows.next();
                checksum = PartitionCensus.extend(checksum, row, ordered);
                return row;
            }
        };
    }
}
