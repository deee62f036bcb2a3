package dev.mercer.bench.speed;

import dev.mercer.internal.gram.GramTiles;
import dev.mercer.internal.gram.KernelOperator;
import dev.mercer.internal.gram.NormalOperator;
import dev.mercer.internal.kernel.Kernels;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** The fused products; an operation is one cell of the kernel's matrix. */
@SuppressWarnings("NullAway.Init")
@OperationsPerInvocation(Products.ROWS * Products.ROWS)
public class Products extends Rate {
    static final int ROWS = 8192;

    @Param({
        "gaussian",
        "laplace-l1",
        "laplace-l2",
        "matern32",
        "matern52",
        "inverse-multiquadric",
        "linear",
        "polynomial"
    })
    public String kernel = "";

    @Param("8")
    public int columns;

    @Param("1")
    public int outputs;

    private GramTiles<?> tiles;
    private NormalOperator normal;
    private Matrix v;

    @Setup
    public void prepare() {
        Points points = Points.of(random(ROWS, columns));
        tiles = GramTiles.of(loops(), Kernels.named(kernel), points);
        v = random(ROWS, outputs);
        normal = NormalOperator.of(tiles, points, v.column(0), v);
    }

    @Benchmark
    public Matrix plain() {
        return KernelOperator.of(tiles).apply(v, WORKERS);
    }

    @Benchmark
    public Matrix symmetric() {
        return KernelOperator.symmetric(tiles).apply(v, WORKERS);
    }

    @Benchmark
    public Matrix normal() {
        return normal.apply(v, WORKERS);
    }
}
