package dev.mercer.bench.speed;

import dev.mercer.internal.gram.GramTiles;
import dev.mercer.internal.kernel.LaplaceL1;
import dev.mercer.internal.loops.Blas;
import dev.mercer.internal.loops.Blas.Form;
import dev.mercer.internal.loops.Cholesky;
import dev.mercer.internal.loops.Loops;
import dev.mercer.internal.loops.NativeMatrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Progress;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** OpenBLAS's matrix product, which is about the machine's limit, and Cholesky beside it; an operation is 1,000 flops. */
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class BlasRates extends Rate {
    private static final int SIZE = 6000;
    private static final int BAND = 500;

    @SuppressWarnings("NullAway.Init")
    private Square<?> square;

    /** A product whose operands are ready, with a band of the result for each task. */
    private record Square<A>(NativeMatrix<A> a, NativeMatrix<A> c) {
        static <A> Square<A> of(Loops<A> loops) {
            return new Square<>(NativeMatrix.of(loops, random(SIZE, BAND)), NativeMatrix.allocate(loops, SIZE, SIZE));
        }

        void multiply(int band) {
            int first = band * BAND;
            Blas.multiply(
                    1, a.block(first, 0, BAND, BAND), Form.PLAIN, a, Form.TRANSPOSED, 0, c.block(first, 0, BAND, SIZE));
        }
    }

    @Setup
    public void prepare() {
        square = Square.of(loops());
    }

    @TearDown
    public void free() {
        square.a.close();
        square.c.close();
    }

    @Benchmark
    @OperationsPerInvocation(2 * SIZE * BAND * (SIZE / 1000))
    public void multiply() {
        WORKERS.forEach(SIZE / BAND, square::multiply);
    }

    /** Filling the matrix is timed too, as it is in a solve. */
    @Benchmark
    @OperationsPerInvocation(SIZE / 3 * SIZE * (SIZE / 1000))
    public boolean cholesky() {
        return cholesky(loops());
    }

    private static <A> boolean cholesky(Loops<A> loops) {
        try (NativeMatrix<A> matrix = NativeMatrix.allocate(loops, SIZE, SIZE)) {
            GramTiles.of(loops, new LaplaceL1(), Points.of(random(SIZE, 8))).fillLower(matrix, WORKERS);
            return Cholesky.of(matrix, WORKERS, Progress.SILENT).isPresent();
        }
    }
}
