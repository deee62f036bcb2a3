/** Matrices and points, and the threads and memory that a job may use. */
@org.jspecify.annotations.NullMarked
package dev.mercer.numeric;
