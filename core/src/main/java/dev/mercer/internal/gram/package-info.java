/** A kernel's matrix: its tiles, and its products with vectors. */
@org.jspecify.annotations.NullMarked
package dev.mercer.internal.gram;
