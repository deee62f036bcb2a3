package dev.mercer.tuning;

import dev.mercer.numeric.Indices;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Resources;
import dev.mercer.solver.Centres;
import dev.mercer.solver.DirectRidge;
import dev.mercer.solver.KernelExpansion;
import dev.mercer.solver.Nystrom;
import dev.mercer.solver.Plan;
import dev.mercer.solver.Ridge;
import dev.mercer.solver.RidgeProblem;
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

    private double[] intercepts(Matrix targets, TrainingSet rows) {
        return intercept ? targets.columnMeans(rows.weights()) : new double[targets.columns()];
    }

    /** The targets less their intercepts are solved for at unit size, so that floats neither overflow nor vanish. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Posed(RidgeProblem problem, double[] intercepts, double size) {
        Fit finish(Points centres, Solution unit) {
            Matrix coefficients = unit.coefficients().times(size);
            return new Fit(
                    new KernelExpansion(problem.kernel(), centres, coefficients, intercepts),
                    new Solution(coefficients, unit.noise(), unit.iterations(), unit.converged()));
        }
    }

    private Posed pose(Recipe.Member member, TrainingSet rows) {
        Matrix targets = member.scaled(rows.targets());
        double[] intercepts = intercepts(targets, rows);
        Matrix centred = targets.shifted(-1, intercepts);
        double size = centred.largestMagnitude();
        Matrix unit = centred.times(1 / size);
        return new Posed(
                new RidgeProblem(member.kernel(), rows.points(), unit, rows.weights(), member.noise()),
                intercepts,
                size);
    }

    /** The exact solution; an iterative solve begins at {@code start}. */
    Fit exact(Recipe.Member member, TrainingSet rows, Optional<Start> start, double tolerance) {
        Posed posed = pose(member, rows);
        Matrix from = start.map(known -> known.coefficients.times(1 / posed.size))
                .filter(known -> known.rows() > 0)
                .orElseGet(() -> new Matrix(rows.rows(), rows.targets().columns()));
        if (start.isPresent() && start.get().exact) {
            return posed.finish(rows.points(), new Solution(from, member.noise(), 0, true));
        }
        return posed.finish(rows.points(), Ridge.solve(posed.problem, from, tolerance, resources));
    }

    Centres centres(Recipe.Member member, TrainingSet rows, int count) {
        return Centres.choose(member.kernel(), rows.points(), count, rows.rows(), seed, resources);
    }

    Fit nystrom(Recipe.Member member, TrainingSet rows, Centres centres) {
        Posed posed = pose(member, rows);
        return posed.finish(centres.points(), Nystrom.solve(posed.problem, centres, Nystrom.TOLERANCE, resources));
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
        Posed posed = pose(member, rows);
        try (DirectRidge direct = DirectRidge.solve(posed.problem, resources)) {
            Matrix outputs = member.scaled(rows.targets()).copy();
            outputs.add(-posed.size, direct.leaveOut(rows.sampling().members()));
            return new Trial(
                    new OutOfSample(Indices.range(0, rows.rows()), outputs),
                    new Start(direct.solution().coefficients().times(posed.size), true));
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
