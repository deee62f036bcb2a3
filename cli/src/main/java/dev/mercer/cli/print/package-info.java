/** How results are printed: numbers, models and certificates as text or JSON, and the streams that they go to. */
@org.jspecify.annotations.NullMarked
package dev.mercer.cli.print;
