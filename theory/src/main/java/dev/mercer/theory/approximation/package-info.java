/** Chapter II of Cucker and Smale (2002): the approximation error, and its trade against the sample error. */
@NullMarked
package dev.mercer.theory.approximation;

import org.jspecify.annotations.NullMarked;
