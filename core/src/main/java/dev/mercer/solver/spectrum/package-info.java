/** A kernel's eigenvalues and eigenfunctions, its function space, and least squares in a ball of that space. */
@org.jspecify.annotations.NullMarked
package dev.mercer.solver.spectrum;
