/** Columns' names, and what a file says of how their cells are written. */
@org.jspecify.annotations.NullMarked
package dev.mercer.internal.columns;
