/** Delimited text: tables in, and predictions out. */
@org.jspecify.annotations.NullMarked
package dev.mercer.internal.io.csv;
