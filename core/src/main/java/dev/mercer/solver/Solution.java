package dev.mercer.solver;

import dev.mercer.numeric.Matrix;

/**
 * The coefficients that a solver found, one row for each centre.
 *
 * @param noise what was really used: more than was asked for if the matrix was singular to working precision
 * @param iterations 0 for a direct solve
 */
public record Solution(Matrix coefficients, double noise, int iterations, boolean converged) {}
