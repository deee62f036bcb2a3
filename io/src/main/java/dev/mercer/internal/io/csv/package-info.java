/** Delimited text: tables in, and predictions out. */
@NullMarked
package dev.mercer.internal.io.csv;

import org.jspecify.annotations.NullMarked;
