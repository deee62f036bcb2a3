/** The commands. Each reads its options, calls the Java API and prints the result. */
@org.jspecify.annotations.NullMarked
package dev.mercer.cli.command;
