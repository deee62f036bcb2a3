/** Matrices and points, and the threads and memory that a job may use. */
@NullMarked
package dev.mercer.numeric;

import org.jspecify.annotations.NullMarked;
