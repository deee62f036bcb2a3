/** The {@code bound} command, and what {@code show --theory} prints. The mathematics is in the theory module. */
@NullMarked
package dev.mercer.cli.bound;

import org.jspecify.annotations.NullMarked;
