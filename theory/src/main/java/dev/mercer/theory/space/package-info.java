/** The hypothesis spaces of Cucker and Smale (2002), each with its covering number. */
@org.jspecify.annotations.NullMarked
package dev.mercer.theory.space;
