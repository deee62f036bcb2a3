/** The solver of the support vector machine's dual problem. */
@NullMarked
package dev.mercer.internal.svm;

import org.jspecify.annotations.NullMarked;
