package dev.mercer.bench.speed;

import dev.mercer.internal.loops.Loops;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Workers;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** A benchmark on all cores, scored in billions of operations a second. */
@State(Scope.Benchmark)
@Fork(1)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public abstract class Rate {
    static final Workers WORKERS = Workers.allCores();

    @Param({"doubles", "floats"})
    public String precision = "";

    Loops<?> loops() {
        return precision.equals("floats") ? Loops.floats() : Loops.doubles();
    }

    /** Uniform cells, at which rows lie about one length scale apart. */
    static Matrix random(int rows, int columns) {
        double[] cells = new SplittableRandom(1).doubles((long) rows * columns).toArray();
        return new Matrix(rows, columns, cells).times(1 / Math.sqrt(columns));
    }
}
