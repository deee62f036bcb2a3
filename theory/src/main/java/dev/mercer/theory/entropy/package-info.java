/** Entropy and covering numbers of the ball ‖w‖ ≤ R of a kernel, after Williamson, Smola and Schölkopf (1999). */
@NullMarked
package dev.mercer.theory.entropy;

import org.jspecify.annotations.NullMarked;
