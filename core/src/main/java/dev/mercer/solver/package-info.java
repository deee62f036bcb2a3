/** Solvers that turn a kernel and training rows into a predictor. */
@NullMarked
package dev.mercer.solver;

import org.jspecify.annotations.NullMarked;
