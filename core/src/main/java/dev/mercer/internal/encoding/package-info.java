/** From a table's columns to the points that a kernel sees. */
@NullMarked
package dev.mercer.internal.encoding;

import org.jspecify.annotations.NullMarked;
