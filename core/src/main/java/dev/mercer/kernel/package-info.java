/** Kernels, and the tiles and products of their matrices. */
@NullMarked
package dev.mercer.kernel;

import org.jspecify.annotations.NullMarked;
