package dev.mercer.solver;

import dev.mercer.internal.gram.GramTiles;
import dev.mercer.internal.gram.KernelOperator;
import dev.mercer.internal.memory.Batched;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import java.lang.ref.SoftReference;
import org.jspecify.annotations.Nullable;

/** f(x) = b + Σᵢ aᵢ·k(x, centreᵢ), for each output. It keeps the centres that it is given, which must not change. */
public final class KernelExpansion implements Predictor {
    private final Kernel kernel;
    private final Points centres;
    private final Matrix coefficients;
    private final double[] intercepts;

    /** It is several copies of the centres, so it gives way when memory is short. */
    private volatile SoftReference<KernelOperator.@Nullable Evaluator> evaluator = new SoftReference<>(null);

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
        GramTiles.requireColumns(points.columns(), centres.columns());
        KernelOperator.Evaluator prepared = prepared();
        return Batched.map(points, workers, batch -> prepared.at(batch, workers).shifted(1, intercepts));
    }

    private KernelOperator.Evaluator prepared() {
        KernelOperator.Evaluator prepared = evaluator.get();
        if (prepared == null) {
            // Two threads may both prepare it; the results are equal.
            prepared = KernelOperator.evaluator(GramTiles.of(kernel, centres), coefficients);
            evaluator = new SoftReference<>(prepared);
        }
        return prepared;
    }
}
