/** Groups of options that commands share. */
@NullMarked
package dev.mercer.cli.options;

import org.jspecify.annotations.NullMarked;
