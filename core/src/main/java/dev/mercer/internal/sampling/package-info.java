/** Which rows belong together, and every random choice among them. */
@NullMarked
package dev.mercer.internal.sampling;

import org.jspecify.annotations.NullMarked;
