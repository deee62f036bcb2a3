/** Chapter II of Cucker and Smale (2002): the approximation error, and its trade against the sample error. */
@org.jspecify.annotations.NullMarked
package dev.mercer.theory.approximation;
