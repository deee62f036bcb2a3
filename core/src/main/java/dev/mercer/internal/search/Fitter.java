package dev.mercer.internal.search;

import dev.mercer.internal.nystrom.Centres;
import dev.mercer.internal.nystrom.Nystrom;
import dev.mercer.internal.ridge.Plan;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.internal.sampling.Splitter.Split;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Resources;
import dev.mercer.solver.KernelExpansion;
import dev.mercer.solver.Ridge;
import dev.mercer.solver.Solution;
import dev.mercer.tuning.OutOfSample;
import dev.mercer.tuning.Recipe;
import dev.mercer.tuning.TrainingSet;
import java.util.Optional;

/**
 * Fits one member of a recipe to some rows, and finds how it does on rows that it has not seen.
 *
 * @param centres the most that the final model will have
 */
public record Fitter(boolean intercept, int centres, long seed, Resources resources) {
    /** A member's function, on the member's own scale, and how its solve went. */
    public record Fit(KernelExpansion function, Solution solution) {}

    /**
     * A member's outputs, on its own scale, for rows left out of a fit.
     *
     * @param guesses what the mean of the fitted rows says of the same rows, in the target's units
     * @param start where the solve on all rows may begin
     */
    public record Trial(OutOfSample outOfSample, Matrix guesses, Start start) {}

    /**
     * Coefficients for all rows.
     *
     * @param exact whether they are the solution; otherwise they come from most of the rows, or there are none
     */
    public record Start(Matrix coefficients, boolean exact) {}

    public Fitter withResources(Resources others) {
        return new Fitter(intercept, centres, seed, others);
    }

    /** The intercepts are those of {@code all}; the size need only be that of a sample. */
    private Pose pose(Recipe.Member member, TrainingSet sample, SolveRows all) {
        Matrix targets = member.scaled(sample.targets());
        SolveRows nearest = all.count() > sample.rows() ? all : new SolveRows.Local(sample);
        double[] intercepts = intercept ? nearest.means(member.link()) : new double[targets.columns()];
        return new Pose(member, intercepts, targets.shifted(-1, intercepts).largestMagnitude());
    }

    /** The exact solution; an iterative solve begins at {@code start}. */
    public Fit exact(Recipe.Member member, TrainingSet rows, Optional<Start> start, double tolerance) {
        Pose pose = pose(member, rows, new SolveRows.Local(rows));
        Matrix from = start.map(known -> known.coefficients.times(1 / pose.size()))
                .filter(known -> known.rows() > 0)
                .orElseGet(() -> new Matrix(rows.rows(), rows.targets().columns()));
        if (start.isPresent() && start.get().exact) {
            return pose.finish(rows.points(), new Solution(from, member.noise(), 0, true));
        }
        return pose.finish(rows.points(), Ridge.solve(pose.problem(rows), from, tolerance, resources));
    }

    public Centres chooseCentres(Recipe.Member member, TrainingSet sample, SolveRows all) {
        return Centres.choose(member.kernel(), sample.points(), centres, (double) all.count(), seed, resources);
    }

    public Fit nystrom(Recipe.Member member, TrainingSet sample, SolveRows all, Centres chosen) {
        Pose pose = pose(member, sample, all);
        return pose.finish(chosen.points(), all.solve(pose, chosen, Nystrom.TOLERANCE, resources));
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
    public Trial leaveOut(Recipe.Member member, TrainingSet rows) {
        if (!canLeaveOut(rows)) {
            return holdOut(
                    member, rows, Splitter.split(rows.sampling(), Math.max(rows.rows() / 5, 1), seed), Ridge.EXACT);
        }
        Pose pose = pose(member, rows, new SolveRows.Local(rows));
        LeaveOut found = new LeaveOut(pose.problem(rows), rows, resources);
        Matrix outputs = member.scaled(rows.targets()).copy();
        outputs.add(-pose.size(), found.residuals(intercept));
        return new Trial(
                new OutOfSample(Indices.range(0, rows.rows()), outputs),
                LeaveOut.guesses(rows),
                new Start(found.coefficients().times(pose.size()), true));
    }

    /** A fit that stands in for the final one: exact, unless that has too few centres. */
    public Fit fit(Recipe.Member member, TrainingSet rows, double tolerance) {
        SolveRows all = new SolveRows.Local(rows);
        return coarse(rows.rows())
                ? nystrom(member, rows, all, chooseCentres(member, rows, all))
                : exact(member, rows, Optional.empty(), tolerance);
    }

    Trial holdOut(Recipe.Member member, TrainingSet rows, Split split, double tolerance) {
        TrainingSet kept = rows.select(split.kept());
        Fit fit = fit(member, kept, tolerance);
        Matrix outputs = fit.function.predict(rows.points().select(split.heldOut()), resources.workers());
        boolean most = kept.rows() > 0.75 * rows.rows() && !coarse(kept.rows());
        Matrix start = most ? fit.solution.coefficients().placedAt(split.kept(), rows.rows()) : new Matrix(0, 0);
        Matrix guesses = new Matrix(outputs.rows(), outputs.columns()).shifted(1, kept.means());
        return new Trial(new OutOfSample(split.heldOut(), outputs), guesses, new Start(start, false));
    }
}
