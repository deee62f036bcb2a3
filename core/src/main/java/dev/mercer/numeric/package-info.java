/** Matrices, BLAS, the vector and scalar inner loops, threads and memory. */
@NullMarked
package dev.mercer.numeric;

import org.jspecify.annotations.NullMarked;
