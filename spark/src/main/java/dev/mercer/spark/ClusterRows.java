package dev.mercer.spark;

import dev.mercer.internal.cells.CellExpansion;
import dev.mercer.internal.gram.GramTiles;
import dev.mercer.internal.gram.NormalOperator;
import dev.mercer.internal.loops.Loops;
import dev.mercer.internal.nystrom.Centres;
import dev.mercer.internal.nystrom.Nystrom;
import dev.mercer.internal.predictor.Link;
import dev.mercer.internal.response.Response;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.search.SolveRows;
import dev.mercer.internal.search.TargetScaling;
import dev.mercer.internal.store.Packed;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Resources;
import dev.mercer.numeric.Workers;
import dev.mercer.solver.Solution;
import dev.mercer.spark.CachedBlocks.Block;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;

/** The executors' blocks as the rows of a solve. Each of Nyström's products is core's, on every block, and then summed. */
final class ClusterRows implements SolveRows {
    private final JavaSparkContext context;
    private final CachedBlocks blocks;
    private final Response target;
    private final double totalWeight;
    private final long ofUnseenClass;
    private final long count;
    private final Map<Optional<Link>, double[]> means = new HashMap<>();

    private record Averaging(Response target, Optional<Link> link, double totalWeight) {
        double[] share(Block block) {
            double[] own = Link.scaled(link, target.matrix(block.values())).columnMeans(block.weights());
            double share = Arrays.stream(block.weights()).sum() / totalWeight;
            return Arrays.stream(own).map(mean -> mean * share).toArray();
        }
    }

    /** What a task must know of one Nyström solve. */
    private record Brief(Posing posing, Points centres, boolean floats) {
        GramTiles<?> tiles() {
            Loops<?> loops = floats ? Loops.floats() : Loops.doubles();
            return GramTiles.of(loops, posing.scaling().member().kernel(), centres);
        }
    }

    private interface Product extends Function<NormalOperator, Matrix>, Serializable {}

    ClusterRows(JavaSparkContext context, CachedBlocks blocks, Response target) {
        this.context = context;
        this.blocks = blocks;
        this.target = target;
        boolean classes = target.kind() == Response.Kind.CLASSES;
        double[] totals = blocks.sum(3, () -> block -> {
            int unseen = Indices.count(block.values().length, row -> classes && block.values()[row] < 0);
            return new double[] {Arrays.stream(block.weights()).sum(), unseen, block.values().length};
        });
        totalWeight = totals[0];
        ofUnseenClass = (long) totals[1];
        count = (long) totals[2];
    }

    /** The rows whose class the sample lacked. */
    long ofUnseenClass() {
        return ofUnseenClass;
    }

    @Override
    public long count() {
        return count;
    }

    /** The members of a stack ask side by side. */
    @Override
    public synchronized double[] means(Optional<Link> link) {
        return means.computeIfAbsent(link, this::average).clone();
    }

    private double[] average(Optional<Link> link) {
        byte[] packed = Packed.pack(new Averaging(target, link, totalWeight));
        return blocks.sum(target.outputs(), () -> Packed.unpack(packed, Averaging.class)::share);
    }

    private Posing posing(TargetScaling scaling) {
        return new Posing(scaling, target, totalWeight / (double) count);
    }

    @Override
    public List<List<CellExpansion.Cell>> solve(List<CellJob> jobs, Resources resources) {
        return ClusterCells.solve(context, blocks, jobs, this::posing, resources.workers());
    }

    @Override
    public Solution solve(TargetScaling scaling, Centres centres, double tolerance, Resources resources) {
        return Nystrom.run(scaling.member().kernel(), centres, scaling.member().noise(), resources, nystrom -> {
            boolean floats = nystrom.loops().bytes() == Float.BYTES;
            Broadcast<byte[]> brief =
                    context.broadcast(Packed.pack(new Brief(posing(scaling), centres.points(), floats)));
            try {
                Operator operator = new Operator(blocks, brief, centres.points().rows(), target.outputs());
                return nystrom.solve(operator, energy(brief), tolerance);
            } finally {
                brief.destroy();
            }
        });
    }

    private double energy(Broadcast<byte[]> shipped) {
        return blocks.sum(1, () -> {
            Brief brief = Packed.unpack(shipped.value(), Brief.class);
            return block -> new double[] {brief.posing.problem(block).energy()};
        })[0];
    }

    /** One Spark job for each product. A task stays on its own core, so the driver's workers go unused. */
    private record Operator(CachedBlocks blocks, Broadcast<byte[]> brief, int centres, int outputs)
            implements NormalOperator {
        @Override
        public Matrix apply(Matrix v, Workers workers) {
            double[] cells = v.data();
            int height = v.rows();
            int width = v.columns();
            return sum(rows -> rows.apply(new Matrix(height, width, cells), Workers.inline()));
        }

        @Override
        public Matrix rightSide(Workers workers) {
            return sum(rows -> rows.rightSide(Workers.inline()));
        }

        private Matrix sum(Product product) {
            Broadcast<byte[]> shipped = brief;
            double[] cells = blocks.sum(Math.multiplyExact(centres, outputs), () -> {
                Brief own = Packed.unpack(shipped.value(), Brief.class);
                GramTiles<?> tiles = own.tiles();
                return block ->
                        product.apply(own.posing.problem(block).against(tiles)).data();
            });
            return new Matrix(centres, outputs, cells);
        }
    }
}
