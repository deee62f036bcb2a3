/** The kernel of some trees, and the predictors in its space. */
@org.jspecify.annotations.NullMarked
package dev.mercer.internal.trees;
