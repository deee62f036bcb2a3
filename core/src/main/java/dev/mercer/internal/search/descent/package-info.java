/** Learning one kernel's scales, warps and directions by gradient descent. */
@NullMarked
package dev.mercer.internal.search.descent;

import org.jspecify.annotations.NullMarked;
