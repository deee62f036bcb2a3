package dev.mercer.solver;

import dev.mercer.kernel.GramTiles;
import dev.mercer.numeric.Cholesky;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Loops;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.NativeMatrix;
import dev.mercer.numeric.Progress;
import dev.mercer.numeric.Resources;
import dev.mercer.numeric.Workers;
import java.util.Optional;

/** A ridge problem solved by Cholesky, with G = K + noise·W⁻¹ held until it is closed. */
public final class DirectRidge implements AutoCloseable {
    private static final double MOST_JITTER = 1e-4;

    private final NativeMatrix<double[]> matrix;
    private final Cholesky<double[]> cholesky;
    private final Solution solution;

    private DirectRidge(NativeMatrix<double[]> matrix, Cholesky<double[]> cholesky, RidgeProblem problem) {
        this.matrix = matrix;
        this.cholesky = cholesky;
        solution = new Solution(cholesky.solve(problem.targets()), problem.noise(), 0, true);
    }

    /** Solves the problem, raising the noise if rounding would otherwise leave G singular. */
    public static DirectRidge solve(RidgeProblem problem, Resources resources) {
        int rows = problem.rows();
        GramTiles<double[]> tiles = GramTiles.of(Loops.doubles(), problem.kernel(), problem.points());
        double scale = RidgeProblem.meanOf(tiles.diagonal());
        NativeMatrix<double[]> matrix = NativeMatrix.allocate(Loops.doubles(), rows, rows);
        try {
            for (double jitter = 1e-15 * (rows + 100); jitter < MOST_JITTER; jitter *= 100) {
                RidgeProblem safe = problem.withNoise(Math.max(problem.noise(), jitter * scale));
                Optional<Cholesky<double[]>> factor = factor(tiles, safe.noiseByRow(), matrix, resources);
                if (factor.isPresent()) {
                    return new DirectRidge(matrix, factor.get(), safe);
                }
            }
            throw notAKernel();
        } catch (RuntimeException | Error e) {
            matrix.close();
            throw e;
        }
    }

    static InputException notAKernel() {
        return new InputException(
                "the kernel's matrix is not positive semidefinite on these rows; choose another kernel,"
                        + " or a larger --lambda");
    }

    /** Fills {@code matrix} with the tiles plus a diagonal, and factors it. */
    static <A> Optional<Cholesky<A>> factor(
            GramTiles<A> tiles, double[] diagonal, NativeMatrix<A> matrix, Resources resources) {
        tiles.fillLower(matrix, resources.workers());
        matrix.addToDiagonal(diagonal);
        return Cholesky.of(matrix, resources.workers(), resources.progress());
    }

    public Solution solution() {
        return solution;
    }

    /** ln det G. */
    public double logDeterminant() {
        return cholesky.logDeterminant();
    }

    /** The diagonal of G⁻¹. It uses up the factor, so only one of this and {@link #leaveOut} may be called, once. */
    public double[] inverseDiagonal() {
        NativeMatrix<double[]> inverse = cholesky.invertFactor();
        double[] diagonal = new double[inverse.rows()];
        double[] line = new double[inverse.rows()];
        for (int i = 0; i < line.length; i++) {
            inverse.get(i, 0, line, 0, i + 1);
            for (int j = 0; j <= i; j++) {
                diagonal[j] += line[j] * line[j];
            }
        }
        return diagonal;
    }

    /**
     * The residual that each row would have after a refit without its group, at the same noise: (G⁻¹)_gg⁻¹·a_g, which for
     * a row alone is aᵢ/(G⁻¹)ᵢᵢ.
     *
     * @param groups each group's rows, ascending; together they hold every row once
     */
    public Matrix leaveOut(int[][] groups) {
        Matrix coefficients = solution.coefficients();
        if (groups.length == coefficients.rows()) {
            double[] factors = inverseDiagonal();
            for (int i = 0; i < factors.length; i++) {
                factors[i] = 1 / factors[i];
            }
            return coefficients.scaledRows(factors);
        }
        NativeMatrix<double[]> inverse = cholesky.invert();
        Matrix residuals = new Matrix(coefficients.rows(), coefficients.columns());
        for (int[] group : groups) {
            Matrix part = solveBlock(inverse, group, coefficients.select(group));
            for (int i = 0; i < group.length; i++) {
                System.arraycopy(part.row(i), 0, residuals.data(), group[i] * part.columns(), part.columns());
            }
        }
        return residuals;
    }

    private static Matrix solveBlock(NativeMatrix<double[]> inverse, int[] group, Matrix right) {
        Matrix block = new Matrix(group.length, group.length);
        double[] line = new double[group[group.length - 1] + 1];
        for (int i = 0; i < group.length; i++) {
            inverse.get(group[i], 0, line, 0, group[i] + 1);
            for (int j = 0; j <= i; j++) {
                block.set(i, j, line[group[j]] * (i == j ? 1 + 1e-13 : 1));
            }
        }
        try (NativeMatrix<double[]> small = NativeMatrix.of(Loops.doubles(), block)) {
            return Cholesky.of(small, Workers.inline(), Progress.SILENT)
                    .orElseThrow(DirectRidge::notAKernel)
                    .solve(right);
        }
    }

    @Override
    public void close() {
        matrix.close();
    }
}
