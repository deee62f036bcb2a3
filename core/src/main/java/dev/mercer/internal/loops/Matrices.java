package dev.mercer.internal.loops;

import dev.mercer.numeric.Matrix;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.numbers.core.Norm;

/** Blocks, products and norms of matrices on the heap. Every result is a new matrix. */
public final class Matrices {
    private Matrices() {}

    /** Rows {@code from} up to {@code to}. */
    public static Matrix rows(Matrix a, int from, int to) {
        return new Matrix(to - from, a.columns(), Arrays.copyOfRange(a.data(), from * a.columns(), to * a.columns()));
    }

    /** Columns {@code from} up to {@code to}. */
    public static Matrix columns(Matrix a, int from, int to) {
        Matrix block = new Matrix(a.rows(), to - from);
        for (int i = 0; i < a.rows(); i++) {
            System.arraycopy(a.data(), i * a.columns() + from, block.data(), i * (to - from), to - from);
        }
        return block;
    }

    /** The rows of {@code top}, then those of {@code bottom}. */
    public static Matrix stack(Matrix top, Matrix bottom) {
        Matrix both = new Matrix(top.rows() + bottom.rows(), top.columns());
        System.arraycopy(top.data(), 0, both.data(), 0, top.data().length);
        System.arraycopy(bottom.data(), 0, both.data(), top.data().length, bottom.data().length);
        return both;
    }

    /** Column j of {@code a} times {@code factors[j]}. */
    public static Matrix scaleColumns(Matrix a, double[] factors) {
        Matrix scaled = new Matrix(a.rows(), a.columns());
        Arrays.setAll(scaled.data(), cell -> a.data()[cell] * factors[cell % a.columns()]);
        return scaled;
    }

    /** A·B. */
    public static Matrix product(Matrix a, Matrix b) {
        return Blas.product(a, b, Blas.Form.PLAIN);
    }

    /** A·Bᵀ: the inner product of each row of A with each row of B. */
    public static Matrix rowProducts(Matrix a, Matrix b) {
        return Blas.product(a, b, Blas.Form.TRANSPOSED);
    }

    /** The Euclidean norm, free of overflow and underflow. */
    public static double norm(double[] values) {
        return values.length == 0 ? 0 : Norm.L2.of(values);
    }

    /** {@code length} copies of {@code value}. */
    public static double[] filled(int length, double value) {
        double[] filled = new double[length];
        Arrays.fill(filled, value);
        return filled;
    }

    /** Each value, changed by {@code function}. */
    public static double[] map(double[] values, DoubleUnaryOperator function) {
        return Arrays.stream(values).map(function).toArray();
    }

    /** The sum of the products of corresponding cells. */
    public static double dot(Matrix a, Matrix b) {
        return Arrays.stream(a.columnDots(b)).sum();
    }
}
