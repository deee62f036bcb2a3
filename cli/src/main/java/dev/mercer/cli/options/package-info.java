/** Groups of options that commands share. */
@org.jspecify.annotations.NullMarked
package dev.mercer.cli.options;
