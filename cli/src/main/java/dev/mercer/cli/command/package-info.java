/** The commands. Each reads its options, calls the Java API and prints the result. */
@NullMarked
package dev.mercer.cli.command;

import org.jspecify.annotations.NullMarked;
