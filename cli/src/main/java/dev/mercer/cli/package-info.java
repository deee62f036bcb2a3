/** The {@code mercer} process: it starts a command, and turns a failure into one line and an exit status. */
@NullMarked
package dev.mercer.cli;

import org.jspecify.annotations.NullMarked;
