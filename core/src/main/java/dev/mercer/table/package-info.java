/** Typed columns in memory. */
@org.jspecify.annotations.NullMarked
package dev.mercer.table;
