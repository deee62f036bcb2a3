/** Columns' names, and what a file says of how their cells are written. */
@NullMarked
package dev.mercer.internal.columns;

import org.jspecify.annotations.NullMarked;
