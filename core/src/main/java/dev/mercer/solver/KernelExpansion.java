package dev.mercer.solver;

import dev.mercer.kernel.GramTiles;
import dev.mercer.kernel.Kernel;
import dev.mercer.kernel.KernelOperator;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Loops;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import org.jspecify.annotations.Nullable;

/** f(x) = b + Σᵢ aᵢ·k(x, centreᵢ), for each output. It keeps the centres that it is given, which must not change. */
public final class KernelExpansion implements Predictor {
    private final Kernel kernel;
    private final Points centres;
    private final Matrix coefficients;
    private final double[] intercepts;
    private volatile KernelOperator.@Nullable Evaluator evaluator;

    public KernelExpansion(Kernel kernel, Points centres, Matrix coefficients, double[] intercepts) {
        if (coefficients.rows() != centres.rows() || coefficients.columns() != intercepts.length) {
            throw new InputException(centres.rows() + " centres and " + intercepts.length + " outputs do not match "
                    + coefficients.rows() + " by " + coefficients.columns() + " coefficients");
        }
        this.kernel = kernel;
        this.centres = centres;
        this.coefficients = coefficients.copy();
        this.intercepts = intercepts.clone();
    }

    public Kernel kernel() {
        return kernel;
    }

    public Points centres() {
        return centres;
    }

    /** One row for each centre, one column for each output. */
    public Matrix coefficients() {
        return coefficients.copy();
    }

    public double[] intercepts() {
        return intercepts.clone();
    }

    @Override
    public int outputs() {
        return intercepts.length;
    }

    @Override
    public Matrix predict(Points points, Workers workers) {
        KernelOperator.Evaluator prepared = evaluator;
        if (prepared == null) {
            // Two threads may both prepare it; the results are equal.
            prepared = KernelOperator.evaluator(GramTiles.of(Loops.doubles(), kernel, centres), coefficients);
            evaluator = prepared;
        }
        return prepared.at(points, workers).shifted(1, intercepts);
    }
}
