/** The small numerical tools that bounds are made with. */
@NullMarked
package dev.mercer.internal.statistics;

import org.jspecify.annotations.NullMarked;
