package dev.mercer.internal.search;

import dev.mercer.internal.cells.CellExpansion;
import dev.mercer.internal.cells.Tiling;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.solver.KernelExpansion;
import dev.mercer.solver.RidgeProblem;
import dev.mercer.solver.Solution;
import dev.mercer.tuning.Recipe;
import dev.mercer.tuning.TrainingSet;
import java.util.List;

/**
 * How one member of a recipe is put to a solver: the targets, on the member's scale and less their intercepts, are solved
 * for at unit size, so that floats neither overflow nor vanish.
 */
@SuppressWarnings("ArrayRecordComponent")
public record TargetScaling(Recipe.Member member, double[] intercepts, double size) {
    /** The problem for these rows, whose targets are in their own units. */
    public RidgeProblem problem(Points points, Matrix targets, double[] weights) {
        Matrix unit = member.scaled(targets).shifted(-1, intercepts).times(1 / size);
        return new RidgeProblem(member.kernel(), points, unit, weights, member.noise());
    }

    RidgeProblem problem(TrainingSet rows) {
        return problem(rows.points(), rows.targets(), rows.weights());
    }

    KernelExpansion function(Points centres, Matrix unit) {
        return new KernelExpansion(member.kernel(), centres, unit.times(size), intercepts);
    }

    CellExpansion function(Tiling tiling, List<CellExpansion.Cell> unit, double trust) {
        List<CellExpansion.Cell> cells = unit.stream()
                .map(cell ->
                        new CellExpansion.Cell(cell.rows(), cell.coefficients().times(trust * size)))
                .toList();
        KernelExpansion trend =
                function(tiling.trend().centres(), tiling.trend().coefficients());
        return new CellExpansion(trend, tiling.router(), tiling.pool(), cells);
    }

    Fitter.Fit finish(Points centres, Solution unit) {
        KernelExpansion function = function(centres, unit.coefficients());
        return new Fitter.Fit(
                function, new Solution(function.coefficients(), unit.noise(), unit.iterations(), unit.converged()));
    }
}
