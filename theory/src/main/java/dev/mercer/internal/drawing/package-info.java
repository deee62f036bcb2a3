/** Curves as SVG, for the command line and the examples. */
@NullMarked
package dev.mercer.internal.drawing;

import org.jspecify.annotations.NullMarked;
