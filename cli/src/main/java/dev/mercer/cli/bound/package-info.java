/** What {@code mercer bound} can compute, and from which options. The mathematics is in the theory module. */
@NullMarked
package dev.mercer.cli.bound;

import org.jspecify.annotations.NullMarked;
