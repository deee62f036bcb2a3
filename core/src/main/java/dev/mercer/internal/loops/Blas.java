package dev.mercer.internal.loops;

import static org.bytedeco.openblas.global.openblas_nolapack.CblasLeft;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasLower;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasNoTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasNonUnit;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasRight;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dgemm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dgemv;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dsyrk;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dtrmm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dtrsm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dtrsv;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_sgemm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_ssyrk;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_strmm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_strsm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_strsv;

import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Workers;
import org.bytedeco.openblas.global.openblas;
import org.bytedeco.openblas.global.openblas_nolapack;
import org.jspecify.annotations.Nullable;

/**
 * The calls to OpenBLAS. Each runs on its caller's thread: Mercer spreads blocks over its own {@link Workers}, so that a
 * solve can be interrupted and its result does not depend on the number of cores. Triangles are lower triangles,
 * and sizes and strides have the names that BLAS gives them.
 */
public final class Blas {
    /** Whether a matrix enters a product as it is, or transposed. */
    public enum Form {
        PLAIN(CblasNoTrans),
        TRANSPOSED(CblasTrans);

        private final int code;

        Form(int code) {
            this.code = code;
        }
    }

    /** The side on which a triangle multiplies. */
    public enum Side {
        LEFT(CblasLeft),
        RIGHT(CblasRight);

        private final int code;

        Side(int code) {
            this.code = code;
        }
    }

    private static final int BY_ROWS = openblas_nolapack.CblasRowMajor;

    // A lower triangle by rows is an upper triangle by columns, which spares LAPACK a transposed copy.
    private static final int BY_COLUMNS = openblas.LAPACK_COL_MAJOR;
    private static final byte UPPER = 'U';
    private static final byte WHOLE = 'A';

    private static volatile boolean loaded;

    /** Why the first attempt failed, since a later one says only that a class could not be initialised. */
    private static @Nullable String refusal;

    private Blas() {}

    /** Starts loading OpenBLAS in the background, so that it is ready when a solve needs it. */
    public static void preload() {
        Thread loader = new Thread(Blas::load, "mercer-blas");
        loader.setDaemon(true);
        // A failure shows again, with its remedy, when a solve needs the library.
        loader.setUncaughtExceptionHandler((thread, thrown) -> {});
        loader.start();
    }

    /** Loads OpenBLAS, once. */
    static void load() {
        if (!loaded) {
            loadNatives();
        }
    }

    private static synchronized void loadNatives() {
        if (!loaded && refusal == null) {
            try {
                openblas.blas_set_num_threads(1);
                Class.forName(openblas.class.getName());
                loaded = true;
            } catch (LinkageError | ClassNotFoundException e) {
                refusal = advice(e);
                throw new InputException(refusal, e);
            }
        }
        if (refusal != null) {
            throw new InputException(refusal);
        }
    }

    /** What to do about a library that did not load, which the system's loader explains in the innermost cause. */
    static String advice(Throwable failure) {
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        String reason = String.valueOf(cause.getMessage());
        if (reason.contains("version `GLIBC")) {
            return "fitting needs a newer glibc than this machine has. For glibc 2.17 to 2.33, build Mercer with"
                    + " -Dold.glibc or, as a library, use org.bytedeco:openblas:0.3.23-1.5.9 and org.bytedeco:javacpp:1.5.9";
        } else if (reason.contains("Error relocating") || reason.contains("Error loading shared library")) {
            return "fitting needs glibc, but this machine has musl, as Alpine does. Fit on a system with glibc; the model"
                    + " then predicts here";
        }
        return "fitting needs OpenBLAS for " + System.getProperty("os.name") + " on " + System.getProperty("os.arch")
                + ": put org.bytedeco's openblas and javacpp jars for it on the class path, and if the home folder is"
                + " read-only set -Dorg.bytedeco.javacpp.cachedir to a folder that is not";
    }

    /** a·b, with b in the given form, for matrices on the heap. */
    static Matrix product(Matrix a, Matrix b, Form form) {
        int m = a.rows();
        int n = form == Form.PLAIN ? b.columns() : b.rows();
        int k = a.columns();
        Matrix c = new Matrix(m, n);
        if (a.data().length > 0 && b.data().length > 0) {
            load();
            cblas_dgemm(
                    BY_ROWS, CblasNoTrans, form.code, m, n, k, 1, a.data(), k, b.data(), b.columns(), 0, c.data(), n);
        }
        return c;
    }

    /** c ← alpha·a·b + beta·c, with a and b in the given forms. */
    public static <A> void multiply(
            double alpha, NativeMatrix<A> a, Form opA, NativeMatrix<A> b, Form opB, double beta, NativeMatrix<A> c) {
        int m = c.rows();
        int n = c.columns();
        int k = opA == Form.PLAIN ? a.columns() : a.rows();
        int lda = a.stride();
        int ldb = b.stride();
        int ldc = c.stride();
        int codeA = opA.code;
        int codeB = opB.code;
        if (c.isSingle()) {
            var left = a.floats();
            var right = b.floats();
            var out = c.floats();
            cblas_sgemm(BY_ROWS, codeA, codeB, m, n, k, (float) alpha, left, lda, right, ldb, (float) beta, out, ldc);
        } else if (n == 1 && k > 0 && opB == Form.PLAIN) {
            // gemm would first copy the whole matrix.
            var out = c.doubles();
            cblas_dgemv(
                    BY_ROWS, codeA, a.rows(), a.columns(), alpha, a.doubles(), lda, b.doubles(), ldb, beta, out, ldc);
        } else {
            cblas_dgemm(
                    BY_ROWS, codeA, codeB, m, n, k, alpha, a.doubles(), lda, b.doubles(), ldb, beta, c.doubles(), ldc);
        }
    }

    /** The lower triangle of c ← alpha·a·aᵀ + beta·c, with a in the given form. */
    public static <A> void addSquare(double alpha, NativeMatrix<A> a, Form form, double beta, NativeMatrix<A> c) {
        int n = c.rows();
        int k = form == Form.PLAIN ? a.columns() : a.rows();
        int lda = a.stride();
        int ldc = c.stride();
        int op = form.code;
        if (c.isSingle()) {
            cblas_ssyrk(BY_ROWS, CblasLower, op, n, k, (float) alpha, a.floats(), lda, (float) beta, c.floats(), ldc);
        } else {
            cblas_dsyrk(BY_ROWS, CblasLower, op, n, k, alpha, a.doubles(), lda, beta, c.doubles(), ldc);
        }
    }

    /** Multiplies b by the inverse of a triangle a, in place. */
    public static <A> void solveTriangle(Side side, NativeMatrix<A> a, Form form, NativeMatrix<A> b) {
        int m = b.rows();
        int n = b.columns();
        int lda = a.stride();
        int ldb = b.stride();
        int op = form.code;
        boolean vector = n == 1 && side == Side.LEFT;
        if (vector && b.isSingle()) {
            cblas_strsv(BY_ROWS, CblasLower, op, CblasNonUnit, m, a.floats(), lda, b.floats(), ldb);
        } else if (vector) {
            cblas_dtrsv(BY_ROWS, CblasLower, op, CblasNonUnit, m, a.doubles(), lda, b.doubles(), ldb);
        } else if (b.isSingle()) {
            cblas_strsm(BY_ROWS, side.code, CblasLower, op, CblasNonUnit, m, n, 1, a.floats(), lda, b.floats(), ldb);
        } else {
            cblas_dtrsm(BY_ROWS, side.code, CblasLower, op, CblasNonUnit, m, n, 1, a.doubles(), lda, b.doubles(), ldb);
        }
    }

    /** Multiplies b by alpha times a triangle a, in place. */
    public static <A> void multiplyTriangle(double alpha, Side side, NativeMatrix<A> a, Form form, NativeMatrix<A> b) {
        int m = b.rows();
        int n = b.columns();
        int lda = a.stride();
        int ldb = b.stride();
        int op = form.code;
        if (b.isSingle()) {
            cblas_strmm(
                    BY_ROWS,
                    side.code,
                    CblasLower,
                    op,
                    CblasNonUnit,
                    m,
                    n,
                    (float) alpha,
                    a.floats(),
                    lda,
                    b.floats(),
                    ldb);
        } else {
            cblas_dtrmm(
                    BY_ROWS, side.code, CblasLower, op, CblasNonUnit, m, n, alpha, a.doubles(), lda, b.doubles(), ldb);
        }
    }

    /** Replaces a by its Cholesky factor. Returns 0, or the first pivot, from 1, that is not positive. */
    static <A> int factor(NativeMatrix<A> a) {
        return a.isSingle()
                ? openblas.LAPACKE_spotrf_work(BY_COLUMNS, UPPER, a.rows(), a.floats(), a.stride())
                : openblas.LAPACKE_dpotrf_work(BY_COLUMNS, UPPER, a.rows(), a.doubles(), a.stride());
    }

    /** Replaces a triangle with no zero on its diagonal by its inverse. */
    static <A> void invertTriangle(NativeMatrix<A> a) {
        if (a.isSingle()) {
            openblas.LAPACKE_strtri_work(BY_COLUMNS, UPPER, (byte) 'N', a.rows(), a.floats(), a.stride());
        } else {
            openblas.LAPACKE_dtrtri_work(BY_COLUMNS, UPPER, (byte) 'N', a.rows(), a.doubles(), a.stride());
        }
    }

    /** Copies a square a to b. */
    public static <A> void copy(NativeMatrix<A> a, NativeMatrix<A> b) {
        int n = a.rows();
        if (a.isSingle()) {
            openblas.LAPACKE_slacpy_work(BY_COLUMNS, WHOLE, n, n, a.floats(), a.stride(), b.floats(), b.stride());
        } else {
            openblas.LAPACKE_dlacpy_work(BY_COLUMNS, WHOLE, n, n, a.doubles(), a.stride(), b.doubles(), b.stride());
        }
    }

    /** Replaces a triangle L by the lower triangle of LᵀL. */
    static void squareTriangle(NativeMatrix<double[]> a) {
        openblas.LAPACKE_dlauum_work(BY_COLUMNS, UPPER, a.rows(), a.doubles(), a.stride());
    }
}
