/** The bounds that only a fit calls: those that hold out no rows, and those that plan a sample. */
@org.jspecify.annotations.NullMarked
package dev.mercer.internal.bounds;
