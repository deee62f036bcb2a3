/** Keeping a job within the heap. */
@NullMarked
package dev.mercer.internal.memory;

import org.jspecify.annotations.NullMarked;
