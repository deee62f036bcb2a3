/** The built-in kernels that are chosen by name or by the search, one to a file. */
@org.jspecify.annotations.NullMarked
package dev.mercer.internal.kernel;
