/** Reads tables, and reads and writes LIBSVM models. */
@NullMarked
package dev.mercer.io;

import org.jspecify.annotations.NullMarked;
