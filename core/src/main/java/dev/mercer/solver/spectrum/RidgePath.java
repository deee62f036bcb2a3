package dev.mercer.solver.spectrum;

import dev.mercer.internal.gram.KernelOperator;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.ridge.Ball;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Resources;
import dev.mercer.solver.Ridge;
import dev.mercer.solver.RidgeProblem;
import dev.mercer.solver.Solution;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** The path of a table too large to decompose: one ridge solve for each penalty that the search asks about. */
final class RidgePath implements PenaltyPath {
    /** The least penalty, as a share of the trace, at which a solve still has digits. */
    private static final double LEAST = 1e-12;

    private static final double ACCURACY = 1e-6;

    private final WeightedGram gram;
    private final Matrix targets;
    private final RidgeProblem problem;
    private final Resources resources;
    private final double least;
    private final Map<Double, Point> visited = new HashMap<>();

    RidgePath(WeightedGram gram, Matrix targets, Resources resources) {
        this.gram = gram;
        this.resources = resources;
        this.targets = targets;
        double[] weights = Matrices.map(gram.weights(), weight -> weight * gram.size());
        Matrix ones = Matrix.ofRows(Matrices.filled(gram.size(), 1));
        Matrix solvedFor =
                gram.centred() ? Matrices.stack(targets.transposed(), ones).transposed() : targets;
        problem = new RidgeProblem(gram.kernel(), gram.nodes(), solvedFor, weights, 0);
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
        Matrix coefficients = gram.centred() ? summingToZero(solution.coefficients()) : solution.coefficients();
        Matrix fitted = KernelOperator.symmetric(gram.tiles()).apply(coefficients, resources.workers());
        double norm = Math.sqrt(Math.max(Matrices.dot(coefficients, fitted), 0));
        fitted.add(-1, targets);
        Matrix errors = gram.centred() ? fitted.shifted(-1, fitted.columnMeans(gram.weights())) : fitted;
        boolean exact = solution.converged() && (lambda > least || targets.squaredNorm() == 0);
        return new Point(coefficients, norm, errors.scaledRows(gram.roots()).squaredNorm(), exact);
    }

    /** A free constant b makes the coefficients sum to 0. They are those for the targets less b times those for the ones. */
    private Matrix summingToZero(Matrix solved) {
        int last = targets.columns();
        double[] sums = solved.columnMeans(Matrices.filled(solved.rows(), 1));
        Matrix constants = Matrix.ofRows(Arrays.copyOf(sums, last)).times(1 / sums[last]);
        return Matrices.columns(solved, 0, last)
                .minus(Matrices.product(Matrices.columns(solved, last, last + 1), constants));
    }
}
