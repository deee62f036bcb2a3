package dev.mercer.internal.search;

import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.ridge.DirectRidge;
import dev.mercer.internal.sampling.Sampling;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Resources;
import dev.mercer.solver.RidgeProblem;
import dev.mercer.tuning.TrainingSet;
import java.util.Arrays;

/**
 * What ridge regression would say of each group of rows after a refit without it, centring included, from one
 * factorisation. The usual formula keeps the centring of all rows. With more columns than rows that gives a row away:
 * its columns and its target are both minus the sum of the others'.
 *
 * <p>So a column of ones is solved for beside the targets. Its residual for a row is the weight that the row's prediction
 * gives to the intercept, and with that any other intercept can be put in afterwards.
 */
public final class LeaveOut {
    /**
     * The intercept's weight averages 1 at most among independent rows. Well past that, the kernel sees columns that were
     * centred on these very rows, as a linear one does.
     */
    private static final double SELF_CENTRED = 1.5;

    private final TrainingSet rows;
    private final int outputs;
    private final Matrix targets;
    private final Matrix coefficients;
    private final Matrix residuals;

    /** {@code problem} is that of {@code rows}. */
    LeaveOut(RidgeProblem problem, TrainingSet rows, Resources resources) {
        this.rows = rows;
        outputs = problem.targets().columns();
        targets = withOnes(problem.targets());
        RidgeProblem widened =
                new RidgeProblem(problem.kernel(), problem.points(), targets, problem.weights(), problem.noise());
        try (DirectRidge direct = widened.factor(resources)) {
            coefficients = direct.coefficients();
            residuals = direct.leaveOut(rows.sampling().members());
        }
    }

    /** Each row's answer from a model that is only the mean. Classes keep their shares, as in {@link #residuals}. */
    public static Matrix baseline(TrainingSet rows) {
        double[] means = rows.means();
        Matrix shifts = rows.classes()
                ? new Matrix(rows.rows(), means.length)
                : meansOfOthers(withOnes(rows.targets().shifted(-1, means)), rows);
        return shifts.shifted(1, means);
    }

    /** The solution for all the rows. */
    Matrix coefficients() {
        return Matrices.columns(coefficients, 0, outputs);
    }

    /**
     * Each target less its prediction. As in stratified folds, a prediction that falls back on the classes' shares finds
     * them unchanged: otherwise a row's own class is the rarer for its absence, and a guess between even classes is
     * always wrong.
     */
    Matrix residuals(boolean intercept) {
        double[] interceptWeights = residuals.column(outputs);
        boolean selfCentred = Arrays.stream(interceptWeights).average().orElse(0) > SELF_CENTRED;
        Matrix means = meansOfOthers(targets, rows);
        Matrix found = Matrices.columns(residuals, 0, outputs);
        if (selfCentred) {
            // Centring the columns again is the same as leaving the intercept unpenalised: it is 1ᵀG⁻¹y / 1ᵀG⁻¹1.
            Matrix free = ratiosOfOthers(coefficients, residuals.scaledRows(coefficients.column(outputs)), rows);
            found.add(-1, free.scaledRows(interceptWeights));
            found.add(intercept ? 0 : 1, means);
        } else if (intercept) {
            found.add(-1, means.scaledRows(interceptWeights));
        }
        if (intercept && rows.classes()) {
            Arrays.setAll(interceptWeights, row -> Math.max(0, Math.min(1, interceptWeights[row])));
            found.add(1, means.scaledRows(interceptWeights));
        }
        return found;
    }

    private static Matrix withOnes(Matrix values) {
        Matrix ones = Matrix.ofRows(Matrices.filled(values.rows(), 1));
        return Matrices.stack(values.transposed(), ones).transposed();
    }

    private static Matrix meansOfOthers(Matrix withOnes, TrainingSet rows) {
        Matrix weighted = withOnes.scaledRows(rows.weights());
        return ratiosOfOthers(weighted, weighted, rows);
    }

    /**
     * For each row, the sums of the columns of {@code whole} less its group's {@code parts}, each divided by the last. It
     * is 0 where there are no other groups.
     */
    private static Matrix ratiosOfOthers(Matrix whole, Matrix parts, TrainingSet rows) {
        int last = whole.columns() - 1;
        Sampling sampling = rows.sampling();
        Matrix ratios = new Matrix(rows.rows(), last);
        if (sampling.groups() < 2) {
            return ratios;
        }
        double[] sums = new double[last + 1];
        double[][] ofGroups = new double[sampling.groups()][last + 1];
        for (int row = 0; row < rows.rows(); row++) {
            for (int column = 0; column <= last; column++) {
                sums[column] += whole.get(row, column);
                ofGroups[sampling.group(row)][column] += parts.get(row, column);
            }
        }
        for (int row = 0; row < rows.rows(); row++) {
            double[] own = ofGroups[sampling.group(row)];
            double divisor = sums[last] - own[last];
            for (int column = 0; column < last && divisor > 0; column++) {
                ratios.set(row, column, (sums[column] - own[column]) / divisor);
            }
        }
        return ratios;
    }
}
