package dev.mercer.solver;

import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;

/**
 * A fitted function of encoded rows: one output for regression, or one score for each class, the largest winning. It
 * is immutable, needs no native library, and gives a row the same bits whatever rows come with it.
 */
public interface Predictor {
    int outputs();

    /** One row of outputs for each of {@code points}. */
    Matrix predict(Points points, Workers workers);
}
