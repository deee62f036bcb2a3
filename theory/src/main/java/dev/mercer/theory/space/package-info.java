/** The hypothesis spaces of Cucker and Smale (2002), each with its covering number. */
@NullMarked
package dev.mercer.theory.space;

import org.jspecify.annotations.NullMarked;
