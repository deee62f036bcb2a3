/** Entropy and covering numbers of the ball ‖w‖ ≤ R of a kernel, after Williamson, Smola and Schölkopf (1999). */
@org.jspecify.annotations.NullMarked
package dev.mercer.theory.entropy;
