package dev.mercer.internal.search;

import dev.mercer.internal.nystrom.Centres;
import dev.mercer.internal.nystrom.Nystrom;
import dev.mercer.internal.ridge.Plan;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.internal.sampling.Splitter.Split;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Progress;
import dev.mercer.numeric.Resources;
import dev.mercer.solver.KernelExpansion;
import dev.mercer.solver.Predictor;
import dev.mercer.solver.Ridge;
import dev.mercer.solver.Solution;
import dev.mercer.tuning.OutOfSample;
import dev.mercer.tuning.Recipe;
import dev.mercer.tuning.TrainingSet;

/**
 * Fits one member of a recipe to some rows, and finds how it does on rows that it has not seen.
 *
 * @param centres the most that the final model will have
 */
public record Fitter(boolean intercept, int centres, long seed, Resources resources) {

    /** The coefficients of a fit to fewer of the rows than this are too far off to start the final solve. */
    private static final double WARM_SHARE = 0.75;

    /** A member's function, on the member's own scale, and how its solve went. */
    public record Fit(KernelExpansion function, Solution solution) {}

    /**
     * A member's outputs, on its own scale, for rows left out of a fit.
     *
     * @param baseline what the mean of the fitted rows says of the same rows, in the target's units
     * @param start what is known of the fit to all rows
     */
    public record Validation(OutOfSample outOfSample, Matrix baseline, Start start) {
        Validation withStart(Start other) {
            return new Validation(outOfSample, baseline, other);
        }
    }

    /** How the fit to all rows goes on from a trial. */
    public sealed interface Start {}

    /** It is done already. */
    record Solved(Predictor function) implements Start {}

    /**
     * It is to be made in cells.
     *
     * @param usualRows the centres of an average cell
     * @param trust what the cells' functions count for
     * @param leverage the share of a row's own target in its fitted value, on average
     */
    record InCells(int usualRows, double trust, double leverage) implements Start {}

    /**
     * Coefficients for all rows.
     *
     * @param exact whether they are the solution; otherwise they come from most of the rows, or there are none
     */
    public record WarmStart(Matrix coefficients, boolean exact) implements Start {
        static final WarmStart COLD = new WarmStart(new Matrix(0, 0), false);
    }

    public Fitter withResources(Resources others) {
        return new Fitter(intercept, centres, seed, others);
    }

    Fitter silent() {
        return withResources(resources.withProgress(Progress.SILENT));
    }

    /** The intercepts are those of {@code all}; the size need only be that of a sample. */
    TargetScaling scaling(Recipe.Member member, TrainingSet sample, SolveRows all) {
        Matrix targets = member.scaled(sample.targets());
        SolveRows nearest = all.count() > sample.rows() ? all : new SolveRows.Local(sample);
        double[] intercepts = intercept ? nearest.means(member.link()) : new double[targets.columns()];
        return new TargetScaling(
                member, intercepts, targets.shifted(-1, intercepts).largestMagnitude());
    }

    /** The exact solution; an iterative solve begins at {@code start}. */
    public Fit exact(Recipe.Member member, TrainingSet rows, WarmStart start, double tolerance) {
        TargetScaling scaling = scaling(member, rows, new SolveRows.Local(rows));
        Matrix from = start.coefficients.rows() > 0
                ? start.coefficients.times(1 / scaling.size())
                : new Matrix(rows.rows(), rows.targets().columns());
        if (start.exact) {
            return scaling.finish(rows.points(), new Solution(from, member.noise(), 0, true));
        }
        return scaling.finish(rows.points(), Ridge.solve(scaling.problem(rows), from, tolerance, resources));
    }

    public Centres chooseCentres(Recipe.Member member, TrainingSet sample, SolveRows all) {
        return Centres.choose(member.kernel(), sample.points(), centres, (double) all.count(), seed, resources);
    }

    public Fit nystrom(Recipe.Member member, TrainingSet sample, SolveRows all, Centres chosen) {
        TargetScaling scaling = scaling(member, sample, all);
        return scaling.finish(chosen.points(), all.solve(scaling, chosen, Nystrom.TOLERANCE, resources));
    }

    /** Whether the model has too few centres for an exact fit of this many rows to stand in for it. */
    private boolean coarse(int rows) {
        return centres < rows / 2;
    }

    /** Whether exact leave-one-out can judge a fit of these rows: it ignores time and centres, and holds the matrix. */
    public boolean canLeaveOut(TrainingSet rows) {
        boolean fits = new Plan.Direct(new Plan.Sizes(rows.rows(), 0, 1)).bytes() <= resources.memoryBytes();
        return rows.sampling().groups() < 2 || (fits && !rows.sampling().timed() && !coarse(rows.rows()));
    }

    /** Exact leave-one-out, of whole groups; where that cannot serve, a fifth of the rows is left out instead. */
    public Validation leaveOut(Recipe.Member member, TrainingSet rows) {
        if (!canLeaveOut(rows)) {
            Split split =
                    Splitter.split(rows.sampling(), Math.max(rows.rows() / 5, 1), Purpose.VALIDATION.random(seed));
            return holdOut(member, rows, split, Ridge.EXACT);
        }
        TargetScaling scaling = scaling(member, rows, new SolveRows.Local(rows));
        LeaveOut found = new LeaveOut(scaling.problem(rows), rows, resources);
        Matrix outputs = member.scaled(rows.targets()).copy();
        outputs.add(-scaling.size(), found.residuals(intercept));
        return new Validation(
                new OutOfSample(Indices.range(0, rows.rows()), outputs),
                LeaveOut.baseline(rows),
                new WarmStart(found.coefficients().times(scaling.size()), true));
    }

    /** A fit that stands in for the final one: exact, unless that has too few centres. */
    public Fit fit(Recipe.Member member, TrainingSet rows, double tolerance) {
        SolveRows all = new SolveRows.Local(rows);
        return coarse(rows.rows())
                ? nystrom(member, rows, all, chooseCentres(member, rows, all))
                : exact(member, rows, WarmStart.COLD, tolerance);
    }

    Validation holdOut(Recipe.Member member, TrainingSet rows, Split split, double tolerance) {
        TrainingSet kept = rows.select(split.kept());
        Fit fit = fit(member, kept, tolerance);
        Matrix outputs = fit.function.predict(rows.points().select(split.heldOut()), resources.workers());
        boolean most = kept.rows() > WARM_SHARE * rows.rows() && !coarse(kept.rows());
        Matrix start = most ? fit.solution.coefficients().placedAt(split.kept(), rows.rows()) : new Matrix(0, 0);
        Matrix baseline = new Matrix(outputs.rows(), outputs.columns()).shifted(1, kept.means());
        return new Validation(new OutOfSample(split.heldOut(), outputs), baseline, new WarmStart(start, false));
    }
}
