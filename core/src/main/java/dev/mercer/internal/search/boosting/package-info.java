/** Grows the trees of a kernel, and finds their leaves' values by Newton boosting. */
@NullMarked
package dev.mercer.internal.search.boosting;

import org.jspecify.annotations.NullMarked;
