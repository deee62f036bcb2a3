/** Arithmetic on logarithms and one-dimensional searches, on which the bounds are computed. */
@org.jspecify.annotations.NullMarked
package dev.mercer.theory.calculus;
