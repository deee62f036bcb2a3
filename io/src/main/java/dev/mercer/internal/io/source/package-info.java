/** One reading of a file: what was asked for, its bytes and text, and the limits on them. */
@NullMarked
package dev.mercer.internal.io.source;

import org.jspecify.annotations.NullMarked;
