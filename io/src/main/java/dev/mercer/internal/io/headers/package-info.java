/** Finds the table in a grid of rows: its header, its footer, and the columns that were asked for. */
@NullMarked
package dev.mercer.internal.io.headers;

import org.jspecify.annotations.NullMarked;
