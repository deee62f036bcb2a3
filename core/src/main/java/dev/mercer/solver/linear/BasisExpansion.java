package dev.mercer.solver.linear;

import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import dev.mercer.solver.Predictor;

/**
 * f(x) = Σ wⱼφⱼ(x).
 *
 * @param coefficients one row for each function of the basis, one column for each output
 */
public record BasisExpansion(Basis basis, Matrix coefficients) implements Predictor {
    private static final int ROWS_PER_TASK = 4096;

    public BasisExpansion {
        if (coefficients.rows() != basis.size()) {
            throw new InputException(basis.size() + " basis functions cannot take " + coefficients.rows() + " weights");
        }
    }

    @Override
    public int outputs() {
        return coefficients.columns();
    }

    @Override
    public Matrix predict(Points points, Workers workers) {
        int outputs = outputs();
        Matrix predictions = new Matrix(points.rows(), outputs);
        workers.forEach((points.rows() + ROWS_PER_TASK - 1) / ROWS_PER_TASK, task -> {
            int end = Math.min(points.rows(), (task + 1) * ROWS_PER_TASK);
            for (int i = task * ROWS_PER_TASK; i < end; i++) {
                double[] values = basis.values(points.row(i));
                for (int j = 0; j < values.length; j++) {
                    for (int k = 0; k < outputs; k++) {
                        predictions.data()[i * outputs + k] += values[j] * coefficients.get(j, k);
                    }
                }
            }
        });
        return predictions;
    }
}
