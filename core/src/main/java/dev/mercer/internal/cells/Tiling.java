package dev.mercer.internal.cells;

import dev.mercer.internal.cells.CellExpansion.Cell;
import dev.mercer.internal.gram.GramTiles;
import dev.mercer.internal.loops.Loops;
import dev.mercer.internal.nystrom.Centres;
import dev.mercer.internal.ridge.DirectRidge;
import dev.mercer.internal.ridge.Plan;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Resources;
import dev.mercer.numeric.Workers;
import dev.mercer.solver.KernelExpansion;
import dev.mercer.solver.RidgeProblem;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntFunction;

/**
 * A ridge problem cut into overlapping cells. A trend on a few landmarks takes what is global, and each cell is solved for
 * what the trend leaves, with the same kernel and noise. The cells rest on a pool of rows, which is all of them or a
 * sample: the pool bounds the model's size, and any further rows only settle the coefficients.
 *
 * @param usualRows the centres of an average cell
 * @param floats whether the solves may run in floats
 */
public record Tiling(KernelExpansion trend, Router router, Points pool, int usualRows, boolean floats) {
    private static final int MOST_LANDMARKS = 512;
    private static final int ROWS_PER_LANDMARK = 16;

    /** A cell with more than this many times the usual rows, as where rows repeat, rests on a sample of them. */
    private static final int MOST_CROWDING = 3;

    /** The rows of the problem are the pool. The two tilings differ only in the rows that their trend has seen. */
    public static Nested<Tiling> of(
            RidgeProblem problem, int leading, int usualRows, SplittableRandom random, Resources resources) {
        Kernel kernel = problem.kernel();
        Points pool = problem.points();
        int cells = (int) Math.max(Router.OVERLAP + 1, (long) pool.rows() * Router.OVERLAP / usualRows);
        Router router = Centroids.choose(kernel, pool, cells, random, resources.workers());

        int rank = Math.min(Math.min(MOST_LANDMARKS, usualRows), leading / ROWS_PER_LANDMARK + 1);
        Points sample = pool.select(Splitter.sample(pool.rows(), ROWS_PER_LANDMARK * rank, random));
        Points landmarks = Centres.choose(kernel, sample, rank, sample.rows(), random.nextLong(), resources)
                .points();
        Loops<?> loops = CellRidge.loops(problem);
        int outputs = problem.targets().columns();
        try (LandmarkRidge<?> ridge = new LandmarkRidge<>(loops, kernel, landmarks, outputs)) {
            return ridge.solve(problem, Indices.range(0, pool.rows()), leading)
                    .map(coefficients -> new KernelExpansion(kernel, landmarks, coefficients, new double[outputs]))
                    .map(trend -> new Tiling(trend, router, pool, usualRows, loops.bytes() == Float.BYTES));
        }
    }

    public Tiling withTrend(Matrix coefficients) {
        KernelExpansion other = new KernelExpansion(trend.kernel(), trend.centres(), coefficients, trend.intercepts());
        return new Tiling(other, router, pool, usualRows, floats);
    }

    /** The most that the solve of one cell takes off the heap. */
    public static long cellBytes(int usualRows) {
        return (long) Plan.Direct.matrixBytes((long) MOST_CROWDING * usualRows);
    }

    /** The exact solution for a problem that is small enough to be one cell. */
    public static Nested<Matrix> solveAsOne(RidgeProblem problem, int leading) {
        GramTiles<?> tiles = GramTiles.of(CellRidge.loops(problem), problem.kernel(), problem.points());
        double[] noises = DirectRidge.noiseByRow(problem.noise(), problem.weights());
        return CellRidge.solve(tiles, problem.targets(), noises, leading);
    }

    private Loops<?> loops() {
        return floats ? Loops.floats() : Loops.doubles();
    }

    /** The problem that the trend leaves for the cells. */
    public RidgeProblem residual(RidgeProblem rows, Workers workers) {
        Matrix left = rows.targets().minus(trend.predict(rows.points(), workers));
        return new RidgeProblem(rows.kernel(), rows.points(), left, rows.weights(), rows.noise());
    }

    /** For each cell, the ascending places of the given rows that join it. */
    public int[][] members(Points rows, Workers workers) {
        int[][] members = router.route(rows, workers).byCell(router.cells());
        Arrays.setAll(members, cell -> Router.Routes.rows(members[cell]));
        return members;
    }

    /** Solves every cell for the pool's own problem. */
    public Nested<List<Cell>> solve(RidgeProblem problem, int leading, Resources resources) {
        RidgeProblem left = residual(problem, resources.workers());
        int[][] members = members(pool, resources.workers());
        return solve(GramTiles.of(loops(), left.kernel(), pool), left, members, leading, resources);
    }

    private <A> Nested<List<Cell>> solve(
            GramTiles<A> tiles, RidgeProblem left, int[][] members, int leading, Resources resources) {
        double[] noises = DirectRidge.noiseByRow(left.noise(), left.weights());
        List<Nested<Cell>> cells = eachCell(resources, cell -> {
            int[] rows = members[cell];
            int first = Indices.count(rows.length, i -> rows[i] < leading);
            if (rows.length > 0 && rows.length <= MOST_CROWDING * usualRows) {
                GramTiles<A> own = tiles.between(rows, tiles, rows);
                Matrix targets = left.targets().select(rows);
                return CellRidge.solve(own, targets, Indices.select(noises, rows), first)
                        .map(coefficients -> new Cell(rows, coefficients));
            }
            try (Gathering crowded = gather(rows)) {
                return crowded.ridge
                        .map(ridge -> ridge.solve(left, rows, first).map(found -> new Cell(crowded.centres, found)))
                        .orElseGet(() -> new Nested<>(crowded.solve(), crowded.solve()));
            }
        });
        return new Nested<>(
                cells.stream().map(Nested::whole).toList(),
                cells.stream().map(Nested::leading).toList());
    }

    /** Solves every cell for the pool's own problem, or for one of more rows. */
    public List<Cell> solve(RidgeProblem problem, Resources resources) {
        if (problem.rows() == pool.rows()) {
            return solve(problem, problem.rows(), resources).whole();
        }
        RidgeProblem left = residual(problem, resources.workers());
        int[][] pooled = members(pool, resources.workers());
        int[][] members = members(problem.points(), resources.workers());
        return eachCell(resources, cell -> {
            try (Gathering gathering = gather(pooled[cell])) {
                return gathering.add(left, members[cell]).solve();
            }
        });
    }

    private <T> List<T> eachCell(Resources resources, IntFunction<T> solve) {
        return resources.sideBySide(
                "solving", router.cells(), cellBytes(usualRows), (cell, share) -> solve.apply(cell));
    }

    /** Starts the solve of the cell whose {@link #members} in the pool are {@code pooled}. */
    public Gathering gather(int[] pooled) {
        int most = pooled.length > MOST_CROWDING * usualRows ? usualRows : 3 * usualRows / 2;
        return new Gathering(this, loops(), Splitter.sample(pooled, most, Purpose.unseeded()));
    }

    /** A cell that takes its {@link #residual} rows a batch at a time, so that they need never be held together. */
    public static final class Gathering implements AutoCloseable {
        private final int[] centres;
        private final int outputs;
        private final Optional<LandmarkRidge<?>> ridge;

        private Gathering(Tiling tiling, Loops<?> loops, int[] centres) {
            this.centres = centres;
            outputs = tiling.trend.outputs();
            ridge = centres.length == 0
                    ? Optional.empty()
                    : Optional.of(
                            new LandmarkRidge<>(loops, tiling.trend.kernel(), tiling.pool.select(centres), outputs));
        }

        public Gathering add(RidgeProblem residual, int[] chosen) {
            ridge.ifPresent(sums -> sums.add(residual, chosen));
            return this;
        }

        public Cell solve() {
            return new Cell(centres, ridge.map(LandmarkRidge::solve).orElseGet(() -> new Matrix(0, outputs)));
        }

        @Override
        public void close() {
            ridge.ifPresent(LandmarkRidge::close);
        }
    }
}
