/** The parts of the ridge solvers, and the plan that chooses among them. */
@NullMarked
package dev.mercer.internal.ridge;

import org.jspecify.annotations.NullMarked;
