package dev.mercer.tuning;

import dev.mercer.numeric.Indices;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Resources;
import dev.mercer.solver.Centres;
import dev.mercer.solver.DirectRidge;
import dev.mercer.solver.KernelExpansion;
import dev.mercer.solver.Nystrom;
import dev.mercer.solver.Plan;
import dev.mercer.solver.Ridge;
import dev.mercer.solver.Solution;
import dev.mercer.table.Splitter;
import dev.mercer.table.Splitter.Split;
import java.util.Optional;

/** Fits one member of a recipe to some rows, and finds how it does on rows that it has not seen. */
public record Fitter(boolean intercept, long seed, Resources resources) {
    /** A member's function, on the member's own scale, and how its solve went. */
    record Fit(KernelExpansion function, Solution solution) {}

    /**
     * A member's outputs, on its own scale, for rows left out of a fit.
     *
     * @param start where the solve on all rows may begin
     */
    record Trial(OutOfSample outOfSample, Start start) {}

    /**
     * Coefficients for all rows.
     *
     * @param exact whether they are the solution; otherwise they come from most of the rows, or there are none
     */
    public record Start(Matrix coefficients, boolean exact) {}

    Fitter withResources(Resources others) {
        return new Fitter(intercept, seed, others);
    }

    /** The intercepts are those of {@code all}; the size need only be that of a sample. */
    private Pose pose(Recipe.Member member, TrainingSet sample, SolveRows all) {
        Matrix targets = member.scaled(sample.targets());
        double[] intercepts = intercept ? all.means(member.link()) : new double[targets.columns()];
        return new Pose(member, intercepts, targets.shifted(-1, intercepts).largestMagnitude());
    }

    private Pose pose(Recipe.Member member, TrainingSet rows) {
        return pose(member, rows, new SolveRows.Local(rows));
    }

    /** The exact solution; an iterative solve begins at {@code start}. */
    Fit exact(Recipe.Member member, TrainingSet rows, Optional<Start> start, double tolerance) {
        Pose pose = pose(member, rows);
        Matrix from = start.map(known -> known.coefficients.times(1 / pose.size()))
                .filter(known -> known.rows() > 0)
                .orElseGet(() -> new Matrix(rows.rows(), rows.targets().columns()));
        if (start.isPresent() && start.get().exact) {
            return pose.finish(rows.points(), new Solution(from, member.noise(), 0, true));
        }
        return pose.finish(rows.points(), Ridge.solve(pose.problem(rows), from, tolerance, resources));
    }

    Centres centres(Recipe.Member member, TrainingSet sample, SolveRows all, int count) {
        return Centres.choose(member.kernel(), sample.points(), count, (double) all.count(), seed, resources);
    }

    Fit nystrom(Recipe.Member member, TrainingSet sample, SolveRows all, Centres centres) {
        Pose pose = pose(member, sample, all);
        return pose.finish(centres.points(), all.solve(pose, centres, Nystrom.TOLERANCE, resources));
    }

    /** Whether a matrix of this many rows can be held and inverted. */
    boolean holds(int rows) {
        return new Plan.Direct(new Plan.Sizes(rows, 0, 1)).bytes() <= resources.memoryBytes();
    }

    /** Exact leave-one-out, of whole groups; with timed rows, the latest fifth is left out instead. */
    Trial leaveOut(Recipe.Member member, TrainingSet rows) {
        if (rows.sampling().timed() && rows.sampling().groups() > 1) {
            return holdOut(
                    member, rows, Splitter.split(rows.sampling(), Math.max(rows.rows() / 5, 1), seed), Ridge.EXACT);
        }
        Pose pose = pose(member, rows);
        try (DirectRidge direct = DirectRidge.solve(pose.problem(rows), resources)) {
            Matrix outputs = member.scaled(rows.targets()).copy();
            outputs.add(-pose.size(), direct.leaveOut(rows.sampling().members()));
            return new Trial(
                    new OutOfSample(Indices.range(0, rows.rows()), outputs),
                    new Start(direct.solution().coefficients().times(pose.size()), true));
        }
    }

    Trial holdOut(Recipe.Member member, TrainingSet rows, Split split, double tolerance) {
        Fit fit = exact(member, rows.select(split.kept()), Optional.empty(), tolerance);
        Matrix outputs = fit.function.predict(rows.points().select(split.heldOut()), resources.workers());
        boolean most = split.kept().length > 0.75 * rows.rows();
        Matrix start = most ? fit.solution.coefficients().placedAt(split.kept(), rows.rows()) : new Matrix(0, 0);
        return new Trial(new OutOfSample(split.heldOut(), outputs), new Start(start, false));
    }
}
