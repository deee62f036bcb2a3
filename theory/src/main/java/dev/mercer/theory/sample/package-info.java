/** Chapter I of Cucker and Smale (2002): the error's parts, the classical inequalities, and Theorems A, B, C and C*. */
@org.jspecify.annotations.NullMarked
package dev.mercer.theory.sample;
