package dev.mercer.model;

/** How a model is fitted. */
public enum Method {
    /** Kernel ridge, with a learned kernel unless one is given. A learned one is solved in local cells on a large table. */
    AUTO,
    /** Kernel ridge, always solved exactly. */
    RIDGE,
    /** Kernel ridge on a subset of the rows as centres. */
    NYSTROM,
    /** A support vector machine. */
    SVM,
    /** Least squares on the columns, or on polynomials of them. */
    LINEAR,
    /** Kernel ridge in local cells, for a given kernel too. A small table, or a sparse one, is solved as by {@link #AUTO}. */
    CELLS
}
