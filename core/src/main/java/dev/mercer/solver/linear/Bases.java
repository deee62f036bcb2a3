package dev.mercer.solver.linear;

import dev.mercer.numeric.InputException;

/** The checks that all bases share. */
final class Bases {
    private Bases() {}

    static void requireSize(long size) {
        if (size > Basis.MAX_SIZE) {
            throw new InputException("least squares takes at most " + Basis.MAX_SIZE + " terms, and this model has"
                    + " more; use a lower --degree or fewer columns, or --method ridge with --kernel linear or"
                    + " polynomial");
        }
    }

    static void requireDimension(double[] x, int dimension) {
        if (x.length != dimension) {
            throw new InputException("the basis takes points of " + dimension + " columns, got " + x.length);
        }
    }
}
