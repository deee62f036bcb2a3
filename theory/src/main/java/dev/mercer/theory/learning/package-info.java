/** The bounds at work as learners: each picks its hypothesis space by a bound, and gives an ordinary model. */
@NullMarked
package dev.mercer.theory.learning;

import org.jspecify.annotations.NullMarked;
