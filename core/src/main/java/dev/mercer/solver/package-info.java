/** Solvers that turn a kernel and training rows into a predictor. */
@org.jspecify.annotations.NullMarked
package dev.mercer.solver;
