/** Support vector classification and regression. */
@org.jspecify.annotations.NullMarked
package dev.mercer.solver.svm;
