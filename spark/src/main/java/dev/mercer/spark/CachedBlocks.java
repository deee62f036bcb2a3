package dev.mercer.spark;

import dev.mercer.internal.response.Response;
import dev.mercer.internal.store.Packed;
import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.table.Encoder;
import dev.mercer.table.Table;
import java.io.Serializable;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;

/**
 * The training rows, encoded and cached as packed blocks. One shuffle cuts them into blocks by their order alone and
 * deals those out evenly, so the source's partitions decide neither the load on a task nor any rounding within a block.
 */
final class CachedBlocks implements AutoCloseable {
    /** A multiple of the rows that the solver sums in floats, so that those sums are the ones of a single machine. */
    private static final int BLOCK_ROWS = 2048;

    private static final int TASK_ROWS = 250_000;

    /** The most partial sums that meet at one node of the tree, the driver included. */
    private static final int FAN_IN = 32;

    private final long rows;
    private final JavaRDD<byte[]> blocks;

    /** Encoded rows, with their targets as {@link Response#values} has them. */
    @SuppressWarnings("ArrayRecordComponent")
    record Block(Points points, double[] values, double[] weights) {
        /** The rows of dense blocks, one after another. */
        static Block join(List<Block> parts) {
            DensePoints like = (DensePoints) parts.get(0).points;
            double[] values = join(parts, Block::values);
            double[] cells =
                    join(parts, part -> ((DensePoints) part.points).values().data());
            Points points = like.withValues(new Matrix(values.length, like.columns(), cells));
            return new Block(points, values, join(parts, Block::weights));
        }

        private static double[] join(List<Block> parts, Function<Block, double[]> numbers) {
            DoubleBuffer all = DoubleBuffer.allocate(
                    parts.stream().mapToInt(part -> numbers.apply(part).length).sum());
            parts.forEach(part -> all.put(numbers.apply(part)));
            return all.array();
        }
    }

    /** Blocks as one. Counting its rows from {@code first} gives numbers that no other batch has. */
    record Batch(long first, Block rows) {}

    /** What a task does to each of its blocks, once it has prepared for them. */
    @FunctionalInterface
    interface Summand extends Serializable {
        Function<Block, double[]> prepare();
    }

    private record Coding(Encoder encoder, Response target) {
        Block encode(Layout layout, List<byte[]> pieces) {
            Table all = layout.table(Layout.split(pieces.stream()).toList(), List.of());
            int[] believed = target.believed(target.values(all));
            Table table = believed.length == all.rows() ? all : all.select(believed);
            return new Block(encoder.encode(table), target.values(table), layout.weights(table));
        }
    }

    CachedBlocks(PackedRows source, Barrier barrier, Encoder encoder, Response target, OptionalInt partitions) {
        PackedRows.Pass<Long> count = (partition, packed) ->
                Stream.of(barrier.trainingRows(partition, packed).count());
        long[] starts = PackedRows.starts(source.map(count).collect());
        rows = starts[starts.length - 1];
        boolean ordered = source.ordered();
        JavaRDD<Tuple2<Long, byte[]>> pieces = source.map((partition, packed) -> {
            Stream<byte[]> kept = barrier.trainingRows(partition, packed);
            // A retried task must cut the same pieces, since some of its first ones may have been delivered.
            Iterator<byte[]> repeatable = (ordered ? kept : kept.sorted(Arrays::compare)).iterator();
            return Run.ofLength(repeatable, starts[partition], BLOCK_ROWS)
                    .map(run -> new Tuple2<>(run.key() * starts.length + partition, Layout.join(run.items())));
        });
        Layout layout = source.layout();
        Broadcast<byte[]> shipped = source.context().broadcast(Packed.pack(new Coding(encoder, target)));
        int tasks = partitions.orElse(tasks(rows, source.context().defaultParallelism()));
        blocks = Regrouping.of(pieces, starts.length, tasks)
                .mapPartitions(groups -> {
                    Coding coding = Packed.unpack(shipped.value(), Coding.class);
                    return Run.stream(groups)
                            .map(group -> coding.encode(layout, group))
                            .filter(block -> block.values().length > 0)
                            .map(Packed::pack)
                            .iterator();
                })
                .setName("Mercer blocks")
                .persist(StorageLevel.MEMORY_AND_DISK());
    }

    /** Whole rounds of the cores, and no task without a block. */
    static int tasks(long rows, int cores) {
        long rounds = (rows - 1) / ((long) cores * TASK_ROWS) + 1;
        return (int) Math.min(rounds * cores, (rows - 1) / BLOCK_ROWS + 1);
    }

    /** The rows that were given, with those whose label is wild. */
    long rows() {
        return rows;
    }

    /** Each task's dense blocks, joined in batches of at most {@code mostRows} rows, or else of one block. */
    JavaRDD<Batch> batches(int mostRows) {
        int length = Math.max(mostRows / BLOCK_ROWS, 1);
        int tasks = blocks.getNumPartitions();
        return blocks.map(packed -> Packed.unpack(packed, Block.class))
                .mapPartitionsWithIndex(
                        (task, own) -> Run.ofLength(own, 0, length)
                                .map(run -> new Batch(
                                        (run.key() * tasks + task) * length * BLOCK_ROWS, Block.join(run.items())))
                                .iterator(),
                        false);
    }

    /** The sum over all blocks, in a fixed order, so that a retried task changes no bit of it. */
    double[] sum(int length, Summand summand) {
        JavaRDD<double[]> sums = blocks.mapPartitions(packed -> {
            Function<Block, double[]> term = summand.prepare();
            Stream<double[]> terms = Run.stream(packed).map(block -> term.apply(Packed.unpack(block, Block.class)));
            return List.<double[]>of(total(length, terms)).iterator();
        });
        while (sums.getNumPartitions() > FAN_IN) {
            JavaRDD<Tuple2<Long, double[]>> keyed = sums.mapPartitionsWithIndex(
                    (index, own) ->
                            List.of(new Tuple2<>((long) index, own.next())).iterator(),
                    false);
            sums = Regrouping.of(keyed, FAN_IN, (sums.getNumPartitions() - 1) / FAN_IN + 1)
                    .map(parts -> total(length, parts.stream()));
        }
        return total(length, sums.collect().stream());
    }

    private static double[] total(int length, Stream<double[]> terms) {
        Matrix total = new Matrix(1, length);
        terms.forEachOrdered(term -> total.add(1, new Matrix(1, length, term)));
        return total.data();
    }

    @Override
    public void close() {
        blocks.unpersist(false);
    }
}
