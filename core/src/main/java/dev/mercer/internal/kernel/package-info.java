/** The built-in kernels that are chosen by name or by the search, one to a file. */
@NullMarked
package dev.mercer.internal.kernel;

import org.jspecify.annotations.NullMarked;
