/** What {@code mercer bound} can compute, and from which options. The mathematics is in the theory module. */
@org.jspecify.annotations.NullMarked
package dev.mercer.cli.bound;
