/** The bounds at work as learners: each picks its hypothesis space by a bound, and gives an ordinary model. */
@org.jspecify.annotations.NullMarked
package dev.mercer.theory.learning;
