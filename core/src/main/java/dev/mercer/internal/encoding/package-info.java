/** From a table's columns to the points that a kernel sees. */
@org.jspecify.annotations.NullMarked
package dev.mercer.internal.encoding;
