/** A kernel's eigenvalues and eigenfunctions, its function space, and least squares in a ball of that space. */
@NullMarked
package dev.mercer.solver.spectrum;

import org.jspecify.annotations.NullMarked;
