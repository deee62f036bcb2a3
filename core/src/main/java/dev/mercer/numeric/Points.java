package dev.mercer.numeric;

/**
 * Rows as a kernel sees them: finite numbers, dense or sparse. A dense column may be categorical. It then holds codes
 * from 0, or -1 for an unseen category, and stands for its one-hot columns without their cost.
 */
public sealed interface Points permits DensePoints, SparsePoints {
    /** Numeric points that view {@code values}. */
    static DensePoints of(Matrix values) {
        return new DensePoints(values, new int[values.columns()]);
    }

    /** Numeric points copied from the given rows. */
    static DensePoints of(double[]... rows) {
        return of(Matrix.ofRows(rows));
    }

    int rows();

    int columns();

    /** The number of categories in a column, or 0 if it is numeric. */
    int categories(int column);

    double get(int row, int column);

    /** A dense copy of one row. */
    double[] row(int row);

    /** A copy of the listed rows, in the listed order. */
    Points select(int[] rows);

    /** These points as plain numbers, with each categorical column replaced, in place, by its one-hot columns. */
    Matrix oneHot();
}
