/** The {@code mercer} command: options, progress and printing around the Java API. */
@NullMarked
package dev.mercer.cli;

import org.jspecify.annotations.NullMarked;
