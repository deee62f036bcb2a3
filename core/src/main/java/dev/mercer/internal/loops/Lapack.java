package dev.mercer.internal.loops;

import static org.bytedeco.openblas.global.openblas.LAPACKE_dgels;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dgeqp3;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dgeqrf;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dgesdd;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dorgqr;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dsyevd;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dtrtrs;
import static org.bytedeco.openblas.global.openblas.LAPACK_ROW_MAJOR;

import dev.mercer.numeric.Matrix;
import java.util.Arrays;

/** Orthogonal factorisations, singular values and symmetric eigenpairs. No method changes its arguments. */
public final class Lapack {
    private Lapack() {}

    /** Eigenvalues in descending order, and their unit eigenvectors as the columns of a matrix. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Eigenpairs(double[] values, Matrix vectors) {}

    /** The square upper triangle R of A = QR, with rows of zeros below where A is wider than tall. */
    public static Matrix triangle(Matrix a) {
        int n = a.columns();
        Matrix factored = a.copy();
        reflect(factored);
        Matrix r = new Matrix(n, n);
        for (int i = 0; i < Math.min(n, a.rows()); i++) {
            System.arraycopy(factored.data(), i * n + i, r.data(), i * n + i, n - i);
        }
        return r;
    }

    /** The orthonormal columns Q of A = QR, for an A at least as tall as wide. */
    public static Matrix orthonormal(Matrix a) {
        int n = a.columns();
        Matrix q = a.copy();
        double[] reflectors = reflect(q);
        check("dorgqr", LAPACKE_dorgqr(layout(), q.rows(), n, n, q.data(), n, reflectors));
        return q;
    }

    private static double[] reflect(Matrix a) {
        double[] reflectors = new double[a.columns()];
        check("dgeqrf", LAPACKE_dgeqrf(layout(), a.rows(), a.columns(), a.data(), a.columns(), reflectors));
        return reflectors;
    }

    /** The columns in the order of a pivoted QR: each is the farthest from the span of those before it. */
    public static int[] pivots(Matrix a) {
        int n = a.columns();
        int[] order = new int[n];
        check("dgeqp3", LAPACKE_dgeqp3(layout(), a.rows(), n, a.copy().data(), n, order, new double[n]));
        return Arrays.stream(order).map(column -> column - 1).toArray();
    }

    /** R⁻¹B for an upper triangle R with no zero on its diagonal. */
    public static Matrix solveTriangle(Matrix r, Matrix b) {
        Matrix x = b.copy();
        int n = r.rows();
        int k = b.columns();
        if (n > 0 && k > 0) {
            byte no = 'N';
            check("dtrtrs", LAPACKE_dtrtrs(layout(), (byte) 'U', no, no, n, k, r.data(), n, x.data(), k));
        }
        return x;
    }

    /** The X that minimises ‖AX − B‖, for an A of full column rank. */
    public static Matrix leastSquares(Matrix a, Matrix b) {
        int n = a.columns();
        int k = b.columns();
        double[] factored = a.data().clone();
        double[] x = b.data().clone();
        if (k > 0) {
            check("dgels", LAPACKE_dgels(layout(), (byte) 'N', a.rows(), n, k, factored, n, x, k));
        }
        return new Matrix(n, k, Arrays.copyOf(x, n * k));
    }

    /** The singular values, in descending order. */
    public static double[] singularValues(Matrix a) {
        int n = a.columns();
        double[] values = new double[Math.min(a.rows(), n)];
        double[] unused = new double[1];
        double[] data = a.copy().data();
        check("dgesdd", LAPACKE_dgesdd(layout(), (byte) 'N', a.rows(), n, data, n, values, unused, n, unused, n));
        return values;
    }

    /** All eigenpairs of a symmetric matrix, of which the lower triangle is read. */
    public static Eigenpairs eigenpairs(Matrix symmetric) {
        int n = symmetric.rows();
        Matrix vectors = symmetric.copy();
        double[] values = new double[n];
        check("dsyevd", LAPACKE_dsyevd(layout(), (byte) 'V', (byte) 'L', n, vectors.data(), n, values));
        reverse(values, 0, n);
        for (int i = 0; i < n; i++) {
            reverse(vectors.data(), i * n, n);
        }
        return new Eigenpairs(values, vectors);
    }

    private static void reverse(double[] values, int from, int length) {
        for (int i = from, j = from + length - 1; i < j; i++, j--) {
            double first = values[i];
            values[i] = values[j];
            values[j] = first;
        }
    }

    /** Every call's first argument, so that the library is always loaded and set up by {@link Blas}. */
    private static int layout() {
        Blas.load();
        return LAPACK_ROW_MAJOR;
    }

    private static void check(String routine, int status) {
        if (status != 0) {
            throw new IllegalStateException("LAPACK's " + routine + " failed with status " + status);
        }
    }
}
