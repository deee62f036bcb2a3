package dev.mercer.solver.linear;

import dev.mercer.numeric.Matrix;

/**
 * One solution of a {@link LeastSquares} problem.
 *
 * @param coefficients one row for each basis function, one column for each output
 * @param lambda the penalty λ (the paper's γ) at which this minimises the empirical error + λ‖w‖²
 * @param norm ‖w‖ over all outputs, without an intercept that was left free
 * @param empiricalError the mean of ‖f(xᵢ) − yᵢ‖²
 */
public record LinearFit(
        BasisExpansion predictor, Matrix coefficients, double lambda, double norm, double empiricalError) {}
