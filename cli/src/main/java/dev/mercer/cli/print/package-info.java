/** How results are printed: numbers, models and certificates as text or JSON, and the streams that they go to. */
@NullMarked
package dev.mercer.cli.print;

import org.jspecify.annotations.NullMarked;
