package dev.mercer.solver.spectrum;

import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.ridge.Ball;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Resources;
import dev.mercer.numeric.Workers;
import dev.mercer.solver.KernelExpansion;
import java.util.Arrays;

/**
 * Least squares over the functions with ‖f‖_K ≤ R: the estimator f_z that Theorems C and C* of Cucker and Smale (2002)
 * are about. On a small table, one eigendecomposition serves every radius.
 */
public final class KernelBall {
    private final WeightedGram gram;
    private final PenaltyPath path;
    private final double meanSquare;
    private final double[] means;
    private final Workers workers;

    /**
     * The best function in one ball.
     *
     * @param lambda the penalty, the paper's γ, at which regularised least squares gives the same function
     * @param norm ‖f‖_K over all outputs
     * @param empiricalError the mean of ‖f(xᵢ) − yᵢ‖²
     * @param exact false if the ball is wider than an iterative solve can explore; the function is inside it regardless
     */
    public record Fit(KernelExpansion function, double lambda, double norm, double empiricalError, boolean exact) {}

    private KernelBall(WeightedGram gram, Matrix given, Resources resources) {
        this.gram = gram;
        means = gram.centred() ? given.columnMeans(gram.weights()) : new double[given.columns()];
        workers = resources.workers();
        Matrix targets = given.shifted(-1, means);
        meanSquare = targets.scaledRows(gram.roots()).squaredNorm();
        if (!Double.isFinite(meanSquare)) {
            throw new InputException("the targets must be finite and small enough to square");
        }
        boolean small = gram.size() <= SpectrumSolver.MAX_DENSE && WeightedGram.fits(gram.size(), resources);
        path = small ? new EigenPath(gram, targets, resources) : new RidgePath(gram, targets, resources);
    }

    /** The problem for rows of equal weight, with one column of {@code targets} for each output. */
    public static KernelBall of(Kernel kernel, Points points, Matrix targets) {
        return of(kernel, points, targets, Matrices.filled(points.rows(), 1), Resources.defaults());
    }

    /** The problem where the empirical error is a weighted mean. */
    public static KernelBall of(Kernel kernel, Points points, Matrix targets, double[] weights, Resources resources) {
        return of(kernel, points, targets, weights, false, resources);
    }

    /** The same over the ball's functions plus any constant, which is not in the paper. */
    public static KernelBall withConstant(
            Kernel kernel, Points points, Matrix targets, double[] weights, Resources resources) {
        return of(kernel, points, targets, weights, true, resources);
    }

    private static KernelBall of(
            Kernel kernel, Points points, Matrix targets, double[] weights, boolean constant, Resources resources) {
        if (targets.rows() != points.rows()) {
            throw new InputException(points.rows() + " rows cannot have " + targets.rows() + " targets");
        }
        double total = Arrays.stream(weights).sum();
        double[] shares = Matrices.map(weights, weight -> weight / total);
        return new KernelBall(WeightedGram.of(kernel, points, shares, constant), targets, resources);
    }

    /** The minimiser of the empirical error in the ball, or the shortest one where there are many. */
    public Fit fit(double radius) {
        double lambda = path.penaltyOn(new Ball(radius), meanSquare);
        PenaltyPath.Point point = path.at(lambda);
        // The root is found to a tolerance, but the function must lie in the ball.
        double shrink = point.norm() > radius ? radius / point.norm() : 1;
        KernelExpansion function =
                gram.expansion(gram.nodes(), point.coefficients().times(shrink));
        if (gram.centred()) {
            double[] ofFunction = function.predict(gram.nodes(), workers).columnMeans(gram.weights());
            double[] constants = Matrix.ofRows(means).shifted(-1, ofFunction).data();
            function = new KernelExpansion(gram.kernel(), gram.nodes(), function.coefficients(), constants);
        }
        return new Fit(function, lambda, Math.min(point.norm(), radius), point.empiricalError(), point.exact());
    }
}
