/** What a kernel is, and how kernels combine. */
@NullMarked
package dev.mercer.kernel;

import org.jspecify.annotations.NullMarked;
