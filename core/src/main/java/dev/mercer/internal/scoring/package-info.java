/** A model's answers on labelled rows, under each reading of those rows. */
@org.jspecify.annotations.NullMarked
package dev.mercer.internal.scoring;
