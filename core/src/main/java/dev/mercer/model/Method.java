package dev.mercer.model;

/** How a model is fitted. */
public enum Method {
    /** Kernel ridge with a learned kernel: exact while that pays, and on Nyström centres beyond. */
    AUTO,
    /** Kernel ridge, always solved exactly. */
    RIDGE,
    /** Kernel ridge on a subset of the rows as centres. */
    NYSTROM,
    /** A support vector machine. */
    SVM,
    /** Least squares on the columns, or on polynomials of them. */
    LINEAR
}
