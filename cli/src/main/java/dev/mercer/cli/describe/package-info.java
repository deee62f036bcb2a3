/** Models and certificates in words and as JSON, for the terminal and the report alike. */
@NullMarked
package dev.mercer.cli.describe;

import org.jspecify.annotations.NullMarked;
