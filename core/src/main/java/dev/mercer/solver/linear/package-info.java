/** Least squares in the span of a finite basis. */
@NullMarked
package dev.mercer.solver.linear;

import org.jspecify.annotations.NullMarked;
