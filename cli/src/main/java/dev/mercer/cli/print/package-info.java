/** Text, JSON, numbers and progress, and the streams that they go to. */
@NullMarked
package dev.mercer.cli.print;

import org.jspecify.annotations.NullMarked;
