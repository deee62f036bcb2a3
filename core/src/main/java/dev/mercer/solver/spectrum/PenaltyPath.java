package dev.mercer.solver.spectrum;

import dev.mercer.internal.ridge.Ball;
import dev.mercer.numeric.Matrix;

/** The solutions of regularised least squares in a kernel space, as the penalty varies. */
sealed interface PenaltyPath permits EigenPath, RidgePath {
    /** One solution, with one row of coefficients for each training row. */
    record Point(Matrix coefficients, double norm, double empiricalError, boolean exact) {}

    /** The least penalty whose solution lies in the ball, given the empirical error of the zero function. */
    double penaltyOn(Ball ball, double meanSquare);

    Point at(double lambda);
}
