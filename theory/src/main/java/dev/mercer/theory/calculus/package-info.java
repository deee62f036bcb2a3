/** Arithmetic on logarithms and one-dimensional searches, on which the bounds are computed. */
@NullMarked
package dev.mercer.theory.calculus;

import org.jspecify.annotations.NullMarked;
