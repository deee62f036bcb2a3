/** The {@code mercer} process: it starts a command, and turns a failure into one line and an exit status. */
@org.jspecify.annotations.NullMarked
package dev.mercer.cli;
