/** Rows of untyped cells, which every format with a grid gives. */
@NullMarked
package dev.mercer.internal.io.rows;

import org.jspecify.annotations.NullMarked;
