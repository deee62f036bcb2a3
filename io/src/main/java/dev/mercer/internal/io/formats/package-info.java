/** Tells a file's format, and joins its rows, header and types into tables. */
@NullMarked
package dev.mercer.internal.io.formats;

import org.jspecify.annotations.NullMarked;
