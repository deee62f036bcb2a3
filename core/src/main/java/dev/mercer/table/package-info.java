/** Typed columns in memory. */
@NullMarked
package dev.mercer.table;

import org.jspecify.annotations.NullMarked;
