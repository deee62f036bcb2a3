/** Reads tables, and reads and writes LIBSVM models. */
@org.jspecify.annotations.NullMarked
package dev.mercer.io;
