/** Groups of options that commands share, and the files that options name. */
@NullMarked
package dev.mercer.cli.options;

import org.jspecify.annotations.NullMarked;
