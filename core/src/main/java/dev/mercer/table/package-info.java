/** Typed columns in memory, their encoding as numbers, and the splitting of rows. */
@NullMarked
package dev.mercer.table;

import org.jspecify.annotations.NullMarked;
