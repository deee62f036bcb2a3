/** Support vector classification and regression. */
@NullMarked
package dev.mercer.solver.svm;

import org.jspecify.annotations.NullMarked;
