/** The built-in learners, which choose and stack kernels by their errors on rows left out. */
@NullMarked
package dev.mercer.internal.search;

import org.jspecify.annotations.NullMarked;
