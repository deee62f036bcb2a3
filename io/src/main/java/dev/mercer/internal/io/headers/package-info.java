/** Finds the header and the footer around the data, and the columns that were asked for. */
@NullMarked
package dev.mercer.internal.io.headers;

import org.jspecify.annotations.NullMarked;
