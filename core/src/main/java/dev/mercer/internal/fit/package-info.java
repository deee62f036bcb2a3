/** The steps of a fit. {@code dev.mercer.model.Fitting} takes them in order. */
@NullMarked
package dev.mercer.internal.fit;

import org.jspecify.annotations.NullMarked;
