package dev.mercer.solver.linear;

import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.InputException;

/** The checks that all bases share. */
final class Bases {
    private Bases() {}

    static void requireSize(long size) {
        if (size > Basis.MAX_SIZE) {
            throw InputException.of(
                    "least squares takes at most %s terms, and this model has more; use a lower %s or fewer columns,"
                            + " or %s with %s or polynomial",
                    Basis.MAX_SIZE, Setting.DEGREE, Setting.METHOD.is("ridge"), Setting.KERNEL.is("linear"));
        }
    }

    static void requireDimension(double[] x, int dimension) {
        if (x.length != dimension) {
            throw new InputException("the basis takes points of " + dimension + " columns, got " + x.length);
        }
    }
}
