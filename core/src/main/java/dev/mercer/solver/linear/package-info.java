/** Least squares in the span of a finite basis. */
@org.jspecify.annotations.NullMarked
package dev.mercer.solver.linear;
