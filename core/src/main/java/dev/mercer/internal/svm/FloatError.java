package dev.mercer.internal.svm;

import dev.mercer.kernel.Composite.Scaled;
import dev.mercer.kernel.Kernel;
import dev.mercer.kernel.ProfileKernel;
import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.SparsePoints;

/** Estimates how wrong a kernel's values are in floats, to decide where doubles are needed. */
public final class FloatError {
    /** The rounding of one operation. */
    static final double UNIT = 0x1p-23;

    private FloatError() {}

    /** The kernel under its one length scale, if it has one. */
    public static Kernel unscaled(Kernel kernel) {
        return kernel instanceof Scaled scaled && scaled.lengthScales().length == 1 ? scaled.kernel() : kernel;
    }

    /**
     * The error as a share of the kernel's largest value: it grows with the rows' distance from their centre, in length
     * scales. It is infinite for kernels whose coordinates are not known here.
     */
    public static double of(Kernel kernel, Points points) {
        if (!(unscaled(kernel) instanceof ProfileKernel)) {
            return Double.POSITIVE_INFINITY;
        }
        double lengthScale = kernel instanceof Scaled scaled ? scaled.lengthScale(0) : 1;
        double reach = points instanceof DensePoints dense
                ? reach(dense) / lengthScale
                : squaredReach((SparsePoints) points) / (lengthScale * lengthScale);
        return UNIT * Math.max(2, reach);
    }

    /** The farthest that a cell lies from the first row's. */
    private static double reach(DensePoints points) {
        double[] cells = points.values().data();
        double reach = 0;
        for (int first = 0; first < cells.length; first += points.columns()) {
            reach = reach(cells, first, points.columns(), reach);
        }
        return reach;
    }

    private static double reach(double[] cells, int first, int columns, double known) {
        double reach = known;
        for (int j = 0; j < columns; j++) {
            reach = Math.max(reach, Math.abs(cells[first + j] - cells[j]));
        }
        return reach;
    }

    /** Sparse distances are differences of squared norms. */
    private static double squaredReach(SparsePoints points) {
        double largest = 0;
        for (int row = 0; row < points.rows(); row++) {
            double squares = 0;
            for (int entry = points.start(row); entry < points.start(row + 1); entry++) {
                squares += points.value(entry) * points.value(entry);
            }
            largest = Math.max(largest, squares);
        }
        return largest;
    }
}
