package dev.mercer.internal.kernel;

import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.Points;

/** A kernel applied to transformed rows: k(φ(x), φ(y)), which is a kernel for any φ. */
public sealed interface Transformed extends Kernel permits Mapped, Projected {
    /** The kernel that sees the transformed rows. */
    Kernel kernel();

    /** φ, row by row. */
    Coordinates transform(Coordinates rows);

    @Override
    default double value(double[] x, double[] y) {
        Points moved = transform(Coordinates.of(Points.of(x, y))).points();
        return kernel().value(moved.row(0), moved.row(1));
    }
}
