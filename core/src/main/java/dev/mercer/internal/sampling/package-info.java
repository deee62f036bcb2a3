/** Which rows belong together, and every random choice among them. */
@org.jspecify.annotations.NullMarked
package dev.mercer.internal.sampling;
