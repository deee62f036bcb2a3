/** What a kernel is, and how kernels combine. */
@org.jspecify.annotations.NullMarked
package dev.mercer.kernel;
