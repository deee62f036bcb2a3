package dev.mercer.internal.search;

import dev.mercer.internal.cells.CellExpansion;
import dev.mercer.internal.cells.Nested;
import dev.mercer.internal.cells.Tiling;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.ridge.Plan;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Resources;
import dev.mercer.solver.Predictor;
import dev.mercer.solver.RidgeProblem;
import dev.mercer.tuning.OutOfSample;
import dev.mercer.tuning.Recipe;
import dev.mercer.tuning.TrainingSet;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Fits a recipe's members in local cells. A trial solves for the judged rows too, after the others: where it has all the
 * rows it is therefore the final solve as well.
 */
final class CellFitter {
    /** The centres of an average cell, unless the judged rows ask for more. */
    static final int USUAL_ROWS = Integer.getInteger("size", 600);

    /** A table of up to this many times a cell's rows is solved as one, for about the same work. */
    private static final int ONE_CELL = Integer.getInteger("one", 6);

    /** Where the rows outnumber the pool, cells shrink down to this share: each still has rows enough, and costs less. */
    private static final double LEAST_SHARE = 0.5;

    /** Trials fit at most this many rows. */
    private static final int TRIAL_ROWS = Integer.getInteger("trial", 50_000);

    /** Doubling the cells takes four times the work, and gains about half of what the last doubling did. */
    private static final double WORTHWHILE_GAIN = Double.parseDouble(System.getProperty("gain", "0.06"));

    private static final int LARGEST_ROWS = 4 * USUAL_ROWS;

    private final TrainingSet rows;
    private final Plan.Cells plan;
    private final Fitter fitter;
    private final int[] judged;
    private final TrainingSet tried;
    private final int leading;

    /** The trials fit the kept rows of {@code split}, or a sample of them, and are judged on the others. */
    CellFitter(TrainingSet rows, Splitter.Split split, Plan.Cells plan, Fitter fitter) {
        this.rows = rows;
        this.plan = plan;
        this.fitter = fitter;
        judged = split.heldOut();
        int[] kept = Splitter.sample(
                split.kept(), Math.min(TRIAL_ROWS, plan.pool()), Purpose.FOLD_SAMPLE.random(fitter.seed()));
        leading = kept.length;
        boolean whole = leading + judged.length == plan.sizes().rows() && plan.pool() == rows.rows();
        tried = rows.select(
                whole
                        ? IntStream.concat(IntStream.of(kept), IntStream.of(judged))
                                .toArray()
                        : kept);
    }

    int triedRows() {
        return tried.rows();
    }

    Fitter.Validation trial(Recipe.Member member, Resources resources) {
        return trial(member, USUAL_ROWS, resources);
    }

    /** A member's trial in larger cells, for as long as they pay; past the largest, it is left to the exact solve. */
    Fitter.Validation enlarged(Recipe.Member member, Fitter.Validation usual, Resources resources) {
        if (isOneCell(USUAL_ROWS)) {
            return usual;
        }
        Fitter.Validation smaller = trial(member, USUAL_ROWS / 2, resources);
        Fitter.Validation best = usual;
        for (int size = 2 * USUAL_ROWS; gains(member, smaller, best); size *= 2) {
            if (size > LARGEST_ROWS || Tiling.cellBytes(2 * size) > resources.memoryBytes()) {
                return plan.mayBeExact()
                        ? new Fitter.Validation(best.outOfSample(), best.baseline(), Fitter.WarmStart.COLD)
                        : best;
            }
            smaller = best;
            best = trial(member, size, resources);
            if (isOneCell(size)) {
                break;
            }
        }
        return best;
    }

    private boolean gains(Recipe.Member member, Fitter.Validation smaller, Fitter.Validation larger) {
        double g = error(member, smaller) / error(member, larger) - 1;
        if (Boolean.getBoolean("log"))
            System.err.printf("      gain %.3f w %.2f %s%n", g, member.weight(), member.name());
        return g > WORTHWHILE_GAIN;
    }

    /** On the member's own scale, where a few extreme rows count for less. */
    private double error(Recipe.Member member, Fitter.Validation validation) {
        Matrix truth = member.scaled(rows.targets().select(judged));
        double[] roots = Matrices.map(Indices.select(rows.weights(), judged), Math::sqrt);
        return truth.minus(validation.outOfSample().outputs())
                .scaledRows(roots)
                .times(1 / truth.largestMagnitude())
                .squaredNorm();
    }

    /** Whether cells of this size leave nothing to gain from larger ones. */
    private boolean isOneCell(int usualRows) {
        return tried.rows() <= ONE_CELL * usualRows;
    }

    private Fitter.Validation trial(Recipe.Member member, int usualRows, Resources resources) {
        TrainingSet kept = tried.select(Indices.range(0, leading));
        TargetScaling scaling = fitter.scaling(member, kept, new SolveRows.Local(kept));
        RidgeProblem problem = scaling.problem(tried);
        Nested<Predictor> fits;
        if (isOneCell(usualRows)) {
            fits = Tiling.solveAsOne(problem, leading)
                    .map(unit -> scaling.function(tried.points(), unit));
        } else {
            Tiling tiling = Tiling.of(
                    problem,
                    leading,
                    usualRows,
                    fitter.seed() + member.kernel().name().hashCode(),
                    resources);
            fits = tiling.solve(problem, leading, resources).map(cells -> scaling.function(tiling, cells));
        }
        Matrix outputs = fits.leading().predict(rows.points().select(judged), resources.workers());
        Matrix baseline = new Matrix(outputs.rows(), outputs.columns()).shifted(1, kept.means());
        Fitter.Start start = tried.rows() > leading ? new Fitter.Solved(fits.whole()) : new Fitter.InCells(usualRows);
        return new Fitter.Validation(new OutOfSample(judged, outputs), baseline, start);
    }

    /** The {@code starts} of a recipe's members, with those that are still to be made in cells solved for {@code all} the rows. */
    static List<Fitter.Start> solve(
            Recipe recipe,
            List<Fitter.Start> starts,
            TrainingSet sample,
            SolveRows all,
            Plan.Cells plan,
            Fitter fitter) {
        int[] open = Indices.where(starts.size(), m -> starts.get(m) instanceof Fitter.InCells);
        if (open.length == 0) {
            return starts;
        }
        TrainingSet pool = sample.rows() == plan.pool()
                ? sample
                : sample.select(Splitter.sample(sample.rows(), plan.pool(), Purpose.POOL.random(fitter.seed())));
        double share = Math.max((double) pool.rows() / (double) all.count(), LEAST_SHARE);
        Resources resources = fitter.resources();
        List<SolveRows.CellJob> jobs = resources.sideBySide(
                open.length,
                Footprint.of(sample, Footprint.LEARNED_COPIES).budgetFor(pool.rows(), resources) + 1,
                (job, own) -> {
                    Recipe.Member member = recipe.members().get(open[job]);
                    int size = (int) (share * ((Fitter.InCells) starts.get(open[job])).usualRows());
                    TargetScaling scaling = fitter.scaling(member, sample, all);
                    return new SolveRows.CellJob(
                            scaling, Tiling.of(scaling.problem(pool), pool.rows(), size, fitter.seed() + job, own));
                });
        List<List<CellExpansion.Cell>> cells =
                (pool.rows() == all.count() ? new SolveRows.Local(pool) : all).solve(jobs, resources);
        List<Fitter.Start> solved = new ArrayList<>(starts);
        for (int job = 0; job < open.length; job++) {
            solved.set(
                    open[job],
                    new Fitter.Solved(
                            jobs.get(job).scaling().function(jobs.get(job).tiling(), cells.get(job))));
        }
        return solved;
    }
}
