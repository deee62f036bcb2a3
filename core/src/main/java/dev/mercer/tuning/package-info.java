/** Chooses kernels, their scales, the penalty and the stack, from training rows alone. */
@NullMarked
package dev.mercer.tuning;

import org.jspecify.annotations.NullMarked;
