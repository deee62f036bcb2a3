/** The built-in learners, which choose and stack kernels by their errors on rows left out. */
@org.jspecify.annotations.NullMarked
package dev.mercer.internal.search;
