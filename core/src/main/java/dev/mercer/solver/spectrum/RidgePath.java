package dev.mercer.solver.spectrum;

import dev.mercer.internal.gram.KernelOperator;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.ridge.Ball;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Resources;
import dev.mercer.solver.Ridge;
import dev.mercer.solver.RidgeProblem;
import dev.mercer.solver.Solution;
import java.util.HashMap;
import java.util.Map;

/** The path of a table too large to decompose: one ridge solve for each penalty that the search asks about. */
final class RidgePath implements PenaltyPath {
    /** The least penalty, as a share of the trace, at which a solve still has digits. */
    private static final double LEAST = 1e-12;

    private static final double ACCURACY = 1e-6;

    private final WeightedGram gram;
    private final RidgeProblem problem;
    private final Resources resources;
    private final double least;
    private final Map<Double, Point> visited = new HashMap<>();

    RidgePath(WeightedGram gram, Matrix targets, Resources resources) {
        this.gram = gram;
        this.resources = resources;
        double[] weights = Matrices.map(gram.roots(), root -> root * root * gram.size());
        problem = new RidgeProblem(gram.kernel(), gram.nodes(), targets, weights, 0);
        least = Math.max(LEAST * gram.uncentredTrace(), Double.MIN_NORMAL);
    }

    @Override
    public double penaltyOn(Ball ball, double meanSquare) {
        return ball.penalty(lambda -> at(lambda).norm(), meanSquare, least, ACCURACY);
    }

    @Override
    public synchronized Point at(double lambda) {
        return visited.computeIfAbsent(lambda, this::solve);
    }

    private Point solve(double lambda) {
        Solution solution = Ridge.solve(problem.withNoise(lambda * gram.size()), resources);
        Matrix coefficients = solution.coefficients();
        Matrix fitted = KernelOperator.symmetric(gram.tiles()).apply(coefficients, resources.workers());
        double norm = Math.sqrt(Math.max(Matrices.dot(coefficients, fitted), 0));
        fitted.add(-1, problem.targets());
        boolean exact =
                solution.converged() && (lambda > least || problem.targets().squaredNorm() == 0);
        return new Point(coefficients, norm, fitted.scaledRows(gram.roots()).squaredNorm(), exact);
    }
}
