/** From covering numbers to guarantees: losses, learning curves, margins and structural risk minimisation. */
@NullMarked
package dev.mercer.theory.risk;

import org.jspecify.annotations.NullMarked;
