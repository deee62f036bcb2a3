package dev.mercer.solver;

import dev.mercer.internal.gram.GramTiles;
import dev.mercer.internal.gram.NormalOperator;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.ridge.DirectRidge;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Resources;

/**
 * Regularised least squares in a kernel space (Cucker and Smale, Ch. III, Prop. 8): the f that minimises
 * Σ wᵢ·(f(xᵢ) − yᵢ)² + noise·‖f‖² is Σ aᵢ·k(·, xᵢ), where (K + noise·W⁻¹)·a = y. With m rows of weight 1, noise = λm.
 *
 * @param targets y, already less any intercept
 */
@SuppressWarnings("ArrayRecordComponent") // a view of its caller's rows
public record RidgeProblem(Kernel kernel, Points points, Matrix targets, double[] weights, double noise) {
    public RidgeProblem {
        if (!(noise >= 0 && Double.isFinite(noise))) {
            throw new InputException("λ must be 0 or more, got " + noise / points.rows());
        }
        if (points.rows() == 0 || targets.rows() != points.rows() || weights.length != points.rows()) {
            throw new InputException("ridge needs at least one row, with a target and a weight for each");
        }
    }

    /** The paper's problem: mean squared error + λ‖f‖². */
    public static RidgeProblem of(Kernel kernel, Points points, Matrix targets, double lambda) {

        return new RidgeProblem(kernel, points, targets, Matrices.filled(points.rows(), 1), lambda * points.rows());
    }

    public int rows() {
        return points.rows();
    }

    /** Σ wᵢ·‖yᵢ‖², the objective at zero. */
    public double energy() {
        return Matrices.dot(targets.scaledRows(weights), targets);
    }

    /** The products of these rows with the given centres. */
    public NormalOperator against(GramTiles<?> centres) {
        return NormalOperator.of(centres, points, weights, targets);
    }

    /** The same problem on some of the rows, at the same noise. */
    public RidgeProblem select(int[] rows) {
        return new RidgeProblem(
                kernel, points.select(rows), targets.select(rows), Indices.select(weights, rows), noise);
    }

    public RidgeProblem withNoise(double other) {
        return new RidgeProblem(kernel, points, targets, weights, other);
    }

    /** Solves by Cholesky, and keeps the factor. */
    public DirectRidge factor(Resources resources) {
        return DirectRidge.solve(GramTiles.of(kernel, points), targets, weights, noise, resources);
    }

    double[] noiseByRow() {
        return DirectRidge.noiseByRow(noise, weights);
    }
}
