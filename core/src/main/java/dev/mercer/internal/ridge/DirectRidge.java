package dev.mercer.internal.ridge;

import dev.mercer.internal.gram.GramTiles;
import dev.mercer.internal.loops.Cholesky;
import dev.mercer.internal.loops.Loops;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.loops.NativeMatrix;
import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Progress;
import dev.mercer.numeric.Resources;
import dev.mercer.numeric.Workers;
import java.util.Optional;
import java.util.function.DoubleFunction;

/** A ridge problem solved by Cholesky, with G = K + noise·W⁻¹ held until it is closed. */
public final class DirectRidge implements AutoCloseable {
    private static final double MOST_JITTER = 1e-4;

    /** Each attempt costs a factorisation, so the steps are long. */
    private static final double JITTER_GROWTH = 100;

    /** Keeps a group's block of G⁻¹ positive definite in spite of rounding. */
    private static final double BLOCK_JITTER = 1e-13;

    private final NativeMatrix<double[]> matrix;
    private final Cholesky<double[]> cholesky;
    private final Matrix coefficients;
    private final double noise;

    private DirectRidge(NativeMatrix<double[]> matrix, Cholesky<double[]> cholesky, Matrix targets, double noise) {
        this.matrix = matrix;
        this.cholesky = cholesky;
        this.coefficients = cholesky.solve(targets);
        this.noise = noise;
    }

    /** Solves the problem, raising the noise if rounding would otherwise leave G singular. */
    public static DirectRidge solve(
            GramTiles<double[]> tiles, Matrix targets, double[] weights, double noise, Resources resources) {
        int rows = targets.rows();
        double scale = meanOf(tiles.diagonal());
        NativeMatrix<double[]> matrix = NativeMatrix.allocate(Loops.doubles(), rows, rows);
        try {
            // Cholesky's rounding grows with the rows.
            double leastJitter = 1e-15 * (rows + 100);
            return withJitter(leastJitter, MOST_JITTER, jitter -> {
                double safe = Math.max(noise, jitter * scale);
                return factor(tiles, noiseByRow(safe, weights), matrix, resources)
                        .map(factor -> new DirectRidge(matrix, factor, targets, safe));
            });
        } catch (RuntimeException | Error e) {
            matrix.close();
            throw e;
        }
    }

    public static InputException notAKernel() {
        return InputException.of(
                "the kernel's matrix is not positive semidefinite on these rows; choose another kernel, or a larger %s",
                Setting.LAMBDA);
    }

    /** Fills {@code matrix} with the tiles plus a diagonal, and factors it. */
    public static <A> Optional<Cholesky<A>> factor(
            GramTiles<A> tiles, double[] diagonal, NativeMatrix<A> matrix, Resources resources) {
        tiles.fillLower(matrix, resources.workers());
        matrix.addToDiagonal(diagonal);
        return Cholesky.of(matrix, resources.workers(), resources.progress());
    }

    /** The diagonal of noise·W⁻¹. */
    public static double[] noiseByRow(double noise, double[] weights) {
        return Matrices.map(weights, weight -> noise / weight);
    }

    public Matrix coefficients() {
        return coefficients;
    }

    /** What was really used. */
    public double noise() {
        return noise;
    }

    /** The diagonal of G⁻¹. It uses up the factor, so only one of this and {@link #leaveOut} may be called, once. */
    public double[] inverseDiagonal() {
        NativeMatrix<double[]> inverse = Cholesky.invertFactor(cholesky);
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

        if (groups.length == coefficients.rows()) {
            return coefficients.scaledRows(Matrices.map(inverseDiagonal(), cell -> 1 / cell));
        }
        NativeMatrix<double[]> inverse = Cholesky.invert(cholesky);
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
                block.set(i, j, line[group[j]] * (i == j ? 1 + BLOCK_JITTER : 1));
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

    /** The mean of K's diagonal, which must be finite. */
    public static double meanOf(double[] diagonal) {
        double mean = 0;
        for (double cell : diagonal) {
            mean += cell / diagonal.length;
        }
        if (!Double.isFinite(mean)) {
            throw InputException.of(
                    "the kernel overflows on these rows; use %s or a larger %s",
                    Setting.SCALE.is("standard"), Setting.LENGTH_SCALE);
        }
        return Math.max(mean, 1e-100);
    }

    /** The first of the attempts that succeeds, as the jitter, a share of the diagonal, grows from {@code least}. */
    public static <T> T withJitter(double least, double limit, DoubleFunction<Optional<T>> attempt) {
        for (double jitter = least; jitter < limit; jitter *= JITTER_GROWTH) {
            Optional<T> result = attempt.apply(jitter);
            if (result.isPresent()) {
                return result.get();
            }
        }
        throw notAKernel();
    }

    /** Whether products of kernel values of this size neither overflow nor vanish in floats. */
    public static boolean withinFloats(double scale) {
        return scale > 1e-12 && scale < 1e12;
    }
}
