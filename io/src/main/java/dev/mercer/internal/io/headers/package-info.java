/** Finds the table in a grid of rows: its header, its footer, and the columns that were asked for. */
@org.jspecify.annotations.NullMarked
package dev.mercer.internal.io.headers;
