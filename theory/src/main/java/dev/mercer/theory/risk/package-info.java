/** From covering numbers to guarantees: losses, learning curves, margins and structural risk minimisation. */
@org.jspecify.annotations.NullMarked
package dev.mercer.theory.risk;
