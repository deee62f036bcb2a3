package dev.mercer.internal.loops;

import static org.bytedeco.openblas.global.openblas_nolapack.CblasLeft;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasLower;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasNoTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasNonUnit;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasRight;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasRowMajor;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasTrans;

import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Workers;
import org.bytedeco.openblas.global.openblas;
import org.bytedeco.openblas.global.openblas_nolapack;

/**
 * The calls to OpenBLAS. Each runs on its caller's thread: Mercer spreads blocks over its own {@link Workers}, so that a
 * solve can be interrupted and its result does not depend on the number of cores. Triangles are lower triangles.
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

    // A lower triangle by rows is an upper triangle by columns, which spares LAPACK a transposed copy.
    private static final int BY_COLUMNS = openblas.LAPACK_COL_MAJOR;
    private static final byte UPPER = 'U';

    private static volatile boolean loaded;

    private Blas() {}

    /** Starts loading OpenBLAS in the background, so that it is ready when a solve needs it. */
    public static void preload() {
        Thread loader = new Thread(Blas::load, "mercer-blas");
        loader.setDaemon(true);
        // A failure shows again, with its remedy, when a solve needs the library.
        loader.setUncaughtExceptionHandler((thread, failure) -> {});
        loader.start();
    }

    /** Loads OpenBLAS, once. */
    static void load() {
        if (!loaded) {
            loadNatives();
        }
    }

    private static synchronized void loadNatives() {
        try {
            if (!loaded) {
                openblas.blas_set_num_threads(1);
                Class.forName(openblas.class.getName());
                loaded = true;
            }
        } catch (LinkageError | ClassNotFoundException e) {
            throw new InputException(
                    "fitting needs OpenBLAS for " + System.getProperty("os.name") + " on "
                            + System.getProperty("os.arch")
                            + ": add org.bytedeco:openblas-platform:0.3.31-1.5.13 to the class path, and if the home"
                            + " folder is read-only set -Dorg.bytedeco.javacpp.cachedir to a folder that is not",
                    e);
        }
    }

    /** c ← alpha·a·b + beta·c, with a and b in the given forms. */
    public static <A> void multiply(
            double alpha,
            NativeMatrix<A> a,
            Form formA,
            NativeMatrix<A> b,
            Form formB,
            double beta,
            NativeMatrix<A> c) {
        int m = c.rows();
        int n = c.columns();
        int k = formA == Form.PLAIN ? a.columns() : a.rows();
        if (n == 1 && k > 0 && formB == Form.PLAIN && !c.isSingle()) {
            // gemm would first copy the whole matrix.
            openblas_nolapack.cblas_dgemv(
                    CblasRowMajor,
                    formA.code,
                    a.rows(),
                    a.columns(),
                    alpha,
                    a.doubles(),
                    a.stride(),
                    b.doubles(),
                    b.stride(),
                    beta,
                    c.doubles(),
                    c.stride());
        } else if (c.isSingle()) {
            openblas_nolapack.cblas_sgemm(
                    CblasRowMajor,
                    formA.code,
                    formB.code,
                    m,
                    n,
                    k,
                    (float) alpha,
                    a.floats(),
                    a.stride(),
                    b.floats(),
                    b.stride(),
                    (float) beta,
                    c.floats(),
                    c.stride());
        } else {
            openblas_nolapack.cblas_dgemm(
                    CblasRowMajor,
                    formA.code,
                    formB.code,
                    m,
                    n,
                    k,
                    alpha,
                    a.doubles(),
                    a.stride(),
                    b.doubles(),
                    b.stride(),
                    beta,
                    c.doubles(),
                    c.stride());
        }
    }

    /** The lower triangle of c ← alpha·a·aᵀ + beta·c, with a in the given form. */
    public static <A> void addSquare(double alpha, NativeMatrix<A> a, Form form, double beta, NativeMatrix<A> c) {
        int k = form == Form.PLAIN ? a.columns() : a.rows();
        if (c.isSingle()) {
            openblas_nolapack.cblas_ssyrk(
                    CblasRowMajor,
                    CblasLower,
                    form.code,
                    c.rows(),
                    k,
                    (float) alpha,
                    a.floats(),
                    a.stride(),
                    (float) beta,
                    c.floats(),
                    c.stride());
        } else {
            openblas_nolapack.cblas_dsyrk(
                    CblasRowMajor,
                    CblasLower,
                    form.code,
                    c.rows(),
                    k,
                    alpha,
                    a.doubles(),
                    a.stride(),
                    beta,
                    c.doubles(),
                    c.stride());
        }
    }

    /** Multiplies b by the inverse of a triangle, in place. */
    public static <A> void solveTriangle(Side side, NativeMatrix<A> triangle, Form form, NativeMatrix<A> b) {
        boolean vector = b.columns() == 1 && side == Side.LEFT;
        if (vector && b.isSingle()) {
            openblas_nolapack.cblas_strsv(
                    CblasRowMajor,
                    CblasLower,
                    form.code,
                    CblasNonUnit,
                    b.rows(),
                    triangle.floats(),
                    triangle.stride(),
                    b.floats(),
                    b.stride());
        } else if (vector) {
            openblas_nolapack.cblas_dtrsv(
                    CblasRowMajor,
                    CblasLower,
                    form.code,
                    CblasNonUnit,
                    b.rows(),
                    triangle.doubles(),
                    triangle.stride(),
                    b.doubles(),
                    b.stride());
        } else if (b.isSingle()) {
            openblas_nolapack.cblas_strsm(
                    CblasRowMajor,
                    side.code,
                    CblasLower,
                    form.code,
                    CblasNonUnit,
                    b.rows(),
                    b.columns(),
                    1,
                    triangle.floats(),
                    triangle.stride(),
                    b.floats(),
                    b.stride());
        } else {
            openblas_nolapack.cblas_dtrsm(
                    CblasRowMajor,
                    side.code,
                    CblasLower,
                    form.code,
                    CblasNonUnit,
                    b.rows(),
                    b.columns(),
                    1,
                    triangle.doubles(),
                    triangle.stride(),
                    b.doubles(),
                    b.stride());
        }
    }

    /** Multiplies b by alpha times a triangle, in place. */
    public static <A> void multiplyTriangle(
            double alpha, Side side, NativeMatrix<A> triangle, Form form, NativeMatrix<A> b) {
        if (b.isSingle()) {
            openblas_nolapack.cblas_strmm(
                    CblasRowMajor,
                    side.code,
                    CblasLower,
                    form.code,
                    CblasNonUnit,
                    b.rows(),
                    b.columns(),
                    (float) alpha,
                    triangle.floats(),
                    triangle.stride(),
                    b.floats(),
                    b.stride());
        } else {
            openblas_nolapack.cblas_dtrmm(
                    CblasRowMajor,
                    side.code,
                    CblasLower,
                    form.code,
                    CblasNonUnit,
                    b.rows(),
                    b.columns(),
                    alpha,
                    triangle.doubles(),
                    triangle.stride(),
                    b.doubles(),
                    b.stride());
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

    /** Replaces a triangle L by the lower triangle of LᵀL. */
    public static <A> void squareTriangle(NativeMatrix<A> a) {
        if (a.isSingle()) {
            openblas.LAPACKE_slauum_work(BY_COLUMNS, UPPER, a.rows(), a.floats(), a.stride());
        } else {
            openblas.LAPACKE_dlauum_work(BY_COLUMNS, UPPER, a.rows(), a.doubles(), a.stride());
        }
    }
}
