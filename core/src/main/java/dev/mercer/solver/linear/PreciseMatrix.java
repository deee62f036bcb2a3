package dev.mercer.solver.linear;

import dev.mercer.numeric.Matrix;
import org.apache.commons.numbers.core.DD;

/** A matrix of about 32 digits: each cell is the sum of a double and what rounding dropped from it. */
record PreciseMatrix(Matrix rounded, Matrix remainders) {
    PreciseMatrix(Matrix rounded) {
        this(rounded, new Matrix(rounded.rows(), rounded.columns()));
    }

    int rows() {
        return rounded.rows();
    }

    int columns() {
        return rounded.columns();
    }

    DD get(int row, int column) {
        return DD.ofSum(rounded.get(row, column), remainders.get(row, column));
    }

    void add(int row, int column, DD amount) {
        DD sum = get(row, column).add(amount);
        rounded.set(row, column, sum.hi());
        remainders.set(row, column, sum.lo());
    }

    void add(Matrix amounts) {
        for (int i = 0; i < rows(); i++) {
            for (int j = 0; j < columns(); j++) {
                add(i, j, DD.of(amounts.get(i, j)));
            }
        }
    }
}
