package dev.mercer.spark;

import dev.mercer.internal.cells.CellExpansion.Cell;
import dev.mercer.internal.cells.Tiling;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.search.SolveRows.CellJob;
import dev.mercer.internal.search.TargetScaling;
import dev.mercer.internal.store.Packed;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import dev.mercer.solver.RidgeProblem;
import dev.mercer.spark.CachedBlocks.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import scala.Tuple2;

/** Solves the cells of several tilings with one shuffle: rows travel to their cells, and a task solves one cell at a time. */
final class ClusterCells {
    /** The numbers that a task routes at once. A single block would give each cell only a few rows. */
    private static final int BATCH_VALUES = 2_000_000;

    /** The most numbers in a shuffled record, since Spark's streams each keep dozens of records alive. */
    private static final int PIECE_VALUES = 32_768;

    /** Each cell has this many keys, which put its pieces in order. */
    private static final long SPAN = 1L << 40;

    private ClusterCells() {}

    /** Some of a cell's rows, with what the trend leaves of their targets. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Piece(Points points, Matrix residuals, double[] weights) {}

    /** A member's tiling, and each cell's members in the pool. */
    private record Job(Posing posing, Tiling tiling, List<int[]> pooled) {}

    /** All that tasks must know. {@link Packed} writes the pool that jobs share only once. */
    private record Brief(List<Job> jobs) {
        /** A job's cells are consecutive, so that dealing them out in turn spreads every job over all the tasks. */
        long number(int job, int cell) {
            return (long) job * stride() + cell;
        }

        private int stride() {
            return jobs.stream().mapToInt(job -> job.pooled.size()).max().orElseThrow();
        }

        /** A batch's rows for each cell of a job. */
        Iterator<Tuple2<Long, byte[]>> pieces(int job, Batch batch) {
            Tiling tiling = jobs.get(job).tiling;
            RidgeProblem left = tiling.residual(jobs.get(job).posing.problem(batch.rows()), Workers.inline());
            int[][] members = tiling.members(left.points(), Workers.inline());
            int most = Math.max(PIECE_VALUES / width(tiling), 1);
            List<Tuple2<Long, int[]>> cuts = new ArrayList<>();
            for (int cell = 0; cell < members.length; cell++) {
                int[] rows = members[cell];
                for (int from = 0; from < rows.length; from += most) {
                    long key = number(job, cell) * SPAN + batch.first() + from;
                    cuts.add(new Tuple2<>(key, Arrays.copyOfRange(rows, from, Math.min(from + most, rows.length))));
                }
            }
            return cuts.stream()
                    .map(cut -> {
                        RidgeProblem own = left.select(cut._2());
                        return new Tuple2<>(
                                cut._1(), Packed.pack(new Piece(own.points(), own.targets(), own.weights())));
                    })
                    .iterator();
        }

        Cell solve(long number, Iterator<byte[]> pieces) {
            Job job = jobs.get((int) (number / stride()));
            Tiling tiling = job.tiling;
            double noise = job.posing.scaling().member().noise();
            try (Tiling.Gathering gathering = tiling.gather(job.pooled.get((int) (number % stride())))) {
                pieces.forEachRemaining(packed -> {
                    Piece piece = Packed.unpack(packed, Piece.class);
                    RidgeProblem left = new RidgeProblem(
                            tiling.trend().kernel(), piece.points, piece.residuals, piece.weights, noise);
                    gathering.add(left, Indices.range(0, left.rows()));
                });
                return gathering.solve();
            }
        }
    }

    /** The cells of each job, for the rows of the blocks. */
    static List<List<Cell>> solve(
            JavaSparkContext context,
            CachedBlocks blocks,
            List<CellJob> jobs,
            Function<TargetScaling, Posing> posing,
            Workers workers) {
        Brief brief = new Brief(jobs.stream()
                .map(job -> new Job(
                        posing.apply(job.scaling()),
                        job.tiling(),
                        List.of(job.tiling().members(job.tiling().pool(), workers))))
                .toList());
        Broadcast<Shipped<Brief>> shipped = context.broadcast(new Shipped<>(brief));
        Map<Long, byte[]> solved;
        try {
            solved = shuffle(blocks, shipped, jobs.size(), width(jobs.get(0).tiling()));
        } finally {
            shipped.destroy();
        }
        return IntStream.range(0, jobs.size())
                .mapToObj(job -> IntStream.range(0, brief.jobs.get(job).pooled.size())
                        .mapToLong(cell -> brief.number(job, cell))
                        .mapToObj(number -> solved.containsKey(number)
                                ? Packed.unpack(solved.get(number), Cell.class)
                                : brief.solve(number, Collections.emptyIterator()))
                        .toList())
                .toList();
    }

    /** The packed solution of each cell that some row joins, by the cell's number. */
    private static Map<Long, byte[]> shuffle(
            CachedBlocks blocks, Broadcast<Shipped<Brief>> shipped, int jobs, int width) {
        // Spark's flatMap, unlike a stream's, makes a piece only when it is wanted.
        JavaRDD<Tuple2<Long, byte[]>> pieces = blocks.batches(BATCH_VALUES / width)
                .flatMap(batch -> IntStream.range(0, jobs)
                        .mapToObj(job -> new Tuple2<>(job, batch))
                        .iterator())
                .flatMap(turn -> shipped.value().get(Brief.class).pieces(turn._1(), turn._2()));
        return Regrouping.fold(
                        pieces,
                        SPAN,
                        pieces.getNumPartitions(),
                        (number, own) -> new Tuple2<>(
                                number,
                                Packed.pack(shipped.value().get(Brief.class).solve(number, own))))
                .collect()
                .stream()
                .collect(Collectors.toMap(Tuple2::_1, Tuple2::_2));
    }

    /** The numbers in a row of a piece. */
    private static int width(Tiling tiling) {
        return tiling.pool().columns() + tiling.trend().outputs() + 1;
    }
}
