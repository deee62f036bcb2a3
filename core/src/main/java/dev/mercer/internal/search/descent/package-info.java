/** Learning one kernel's scales, warps and directions by gradient descent. */
@org.jspecify.annotations.NullMarked
package dev.mercer.internal.search.descent;
