/** The steps of a fit. {@code dev.mercer.model.Fitting} takes them in order. */
@org.jspecify.annotations.NullMarked
package dev.mercer.internal.fit;
