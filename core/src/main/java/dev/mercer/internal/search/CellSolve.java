package dev.mercer.internal.search;

import dev.mercer.internal.cells.CellExpansion;
import dev.mercer.internal.cells.Tiling;
import dev.mercer.internal.ridge.Plan;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.numeric.Resources;
import dev.mercer.solver.RidgeProblem;
import dev.mercer.tuning.TrainingSet;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** The final solve in cells, for a table with more rows than its trials fitted. */
final class CellSolve {
    /** Where the rows outnumber the pool, cells shrink down to this share: each still has rows enough, and costs less. */
    private static final double LEAST_SHARE = 0.5;

    /** A fit has the rows times their leverage as its degrees of freedom. Centres beyond a few for each only cost time. */
    private static final double CENTRES_PER_FREEDOM = 1.5;

    /** With smaller cells, finding a row's centroids would cost more than solving for it. */
    private static final int LEAST_CELL_ROWS = 300;

    private static final int LEAST_POOL = 60_000;

    private CellSolve() {}

    /** The tuned members' starts, with those in cells solved for {@code all} the rows, on a pool from {@code sample}. */
    static List<Fitter.Start> finish(
            Stacker.Tuned tuned, TrainingSet sample, SolveRows all, Plan.Cells plan, Fitter fitter) {
        List<Fitter.Start> starts = new ArrayList<>(tuned.starts());
        int[] open = Indices.where(starts.size(), m -> starts.get(m) instanceof Fitter.InCells);
        if (open.length == 0) {
            return starts;
        }
        List<Fitter.InCells> trials =
                IntStream.of(open).mapToObj(m -> (Fitter.InCells) starts.get(m)).toList();
        double leverage =
                trials.stream().mapToDouble(Fitter.InCells::leverage).max().orElseThrow();
        double wanted = CENTRES_PER_FREEDOM * leverage * (double) all.count();
        int rows = wanted < LEAST_SHARE * plan.pool()
                ? (int) Math.min(plan.pool(), Math.max(wanted, LEAST_POOL))
                : plan.pool();
        TrainingSet pool = sample.rows() == rows
                ? sample
                : sample.select(Splitter.sample(sample.rows(), rows, Purpose.POOL.random(fitter.seed())));
        double rowsPerCentre = (double) all.count() / pool.rows();

        List<TargetScaling> scalings = IntStream.of(open)
                .mapToObj(m -> fitter.scaling(tuned.recipe().members().get(m), sample, all))
                .toList();
        Resources resources = fitter.resources();
        long bytesEach = Footprint.of(sample, Footprint.LEARNED_COPIES).budgetFor(pool.rows(), resources) + 1;
        List<SolveRows.CellJob> jobs = resources.sideBySide("laying out cells", open.length, bytesEach, (job, own) -> {
            int usual = trials.get(job).usualRows();
            int size = (int) Math.max(usual * Math.max(1 / rowsPerCentre, LEAST_SHARE), LEAST_CELL_ROWS);
            RidgeProblem problem = scalings.get(job).problem(pool);
            SplittableRandom random = Purpose.CELLS.random(fitter.seed(), job);
            return new SolveRows.CellJob(
                    scalings.get(job),
                    Tiling.of(problem, pool.rows(), size, random, own).whole());
        });
        List<List<CellExpansion.Cell>> cells =
                (pool.rows() == all.count() ? new SolveRows.Local(pool) : all).solve(jobs, resources);
        for (int job = 0; job < open.length; job++) {
            // The odds of a cell's signal to its noise grow with its rows.
            Fitter.InCells trial = trials.get(job);
            double tried = trial.trust();
            double signal = tried * rowsPerCentre * jobs.get(job).tiling().usualRows() / trial.usualRows();
            double trust = tried < 1 ? signal / (signal + 1 - tried) : 1;
            starts.set(
                    open[job],
                    new Fitter.Solved(scalings.get(job).function(jobs.get(job).tiling(), cells.get(job), trust)));
        }
        return starts;
    }
}
