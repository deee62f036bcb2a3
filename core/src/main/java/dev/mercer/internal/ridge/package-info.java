/** The parts of the ridge solvers, and the plan that chooses among them. */
@org.jspecify.annotations.NullMarked
package dev.mercer.internal.ridge;
