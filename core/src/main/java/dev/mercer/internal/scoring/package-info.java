/** A model's answers on labelled rows, under each reading of those rows. */
@NullMarked
package dev.mercer.internal.scoring;

import org.jspecify.annotations.NullMarked;
