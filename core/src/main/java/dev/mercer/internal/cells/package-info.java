/** Ridge regression in overlapping local cells, whose cost is linear in the rows. */
@org.jspecify.annotations.NullMarked
package dev.mercer.internal.cells;
