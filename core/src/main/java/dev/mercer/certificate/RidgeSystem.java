package dev.mercer.certificate;

import dev.mercer.internal.loops.Blas;
import dev.mercer.internal.loops.Cholesky;
import dev.mercer.internal.loops.Loops;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.loops.NativeMatrix;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Progress;
import dev.mercer.numeric.Workers;

/** Kernel ridge regression with no intercept, G·a = y for G = K + ridge·I, and the parts of G that bounds use. */
public final class RidgeSystem {
    private final double ridge;
    private final double[] targets;
    final double[] coefficients;

    /** The diagonal of the Cholesky factor L. */
    private final double[] pivots;

    /** L⁻¹·y. */
    private final double[] whitened;

    /** The lower triangle of G⁻¹. */
    private final Matrix inverse;

    /** Solves the system for a Gram matrix K, of which only the lower triangle is read. */
    public RidgeSystem(Matrix gram, double ridge, double[] targets, Workers workers) {
        if (!(ridge > 0) || targets.length == 0 || gram.rows() != targets.length || gram.columns() != targets.length) {
            throw new InputException(
                    "a ridge system needs a positive ridge, and a square Gram matrix with a row for each target");
        }
        this.ridge = ridge;
        this.targets = targets.clone();
        try (NativeMatrix<double[]> system = NativeMatrix.of(Loops.doubles(), gram)) {
            system.addToDiagonal(Matrices.filled(targets.length, ridge));
            Cholesky<double[]> factor = Cholesky.of(system, workers, Progress.SILENT)
                    .orElseThrow(() -> new InputException(
                            "the kernel is not positive definite at the ridge " + ridge + "; raise it"));
            pivots = system.diagonal();
            Matrix half = factor.solveFactor(Blas.Form.PLAIN, Matrix.ofColumn(targets));
            whitened = half.data();
            coefficients = factor.solveFactor(Blas.Form.TRANSPOSED, half).data();
            inverse = Cholesky.invert(factor).toMatrix();
        }
    }

    public int rows() {
        return targets.length;
    }

    /** The a of f(x) = Σ aᵢ·k(xᵢ, x). */
    public double[] coefficients() {
        return coefficients.clone();
    }

    /** f at a training row. */
    public double fitted(int row) {
        return targets[row] - ridge * coefficients[row];
    }

    /** A row's residual under the fit that leaves it out. */
    public double leftOutResidual(int row) {
        return coefficients[row] / inverse(row, row);
    }

    /** Whether the row's target is positive, negative or 0. */
    public double sign(int row) {
        return Math.signum(targets[row]);
    }

    /** The variance of f at a training row, under the Gaussian process whose covariance is amplitude·k. */
    public double variance(int row, double amplitude) {
        return amplitude * ridge * (1 - ridge * inverse(row, row));
    }

    /** A row's term in twice the divergence of that process's posterior from its prior. */
    public double divergence(int row, double amplitude) {
        double logVolume = 2 * Math.log(pivots[row]) - Math.log(ridge);
        double freedom = 1 - ridge * inverse(row, row);
        double squaredNorm = whitened[row] * whitened[row] - ridge * coefficients[row] * coefficients[row];
        return logVolume - freedom + squaredNorm / amplitude;
    }

    double inverse(int row, int column) {
        return inverse.get(Math.max(row, column), Math.min(row, column));
    }
}
