/** Keeping a job within the heap. */
@org.jspecify.annotations.NullMarked
package dev.mercer.internal.memory;
