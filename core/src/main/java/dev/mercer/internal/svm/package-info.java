/** The solver of the support vector machine's dual problem. */
@org.jspecify.annotations.NullMarked
package dev.mercer.internal.svm;
