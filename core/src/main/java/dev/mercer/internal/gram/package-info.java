/** A kernel's matrix: its tiles, and its products with vectors. */
@NullMarked
package dev.mercer.internal.gram;

import org.jspecify.annotations.NullMarked;
