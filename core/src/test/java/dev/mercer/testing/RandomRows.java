package dev.mercer.testing;

import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;

/** Seeded inputs for the numeric tests. */
public final class RandomRows {
    private RandomRows() {}

    /** Standard normal cells. */
    public static Matrix normal(int rows, int columns, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Matrix matrix = new Matrix(rows, columns);
        for (int i = 0; i < matrix.data().length; i++) {
            matrix.data()[i] = random.nextGaussian();
        }
        return matrix;
    }

    /** Four columns, of which the second has three categories; the last row repeats the first. */
    public static DensePoints mixed(int rows, long seed) {
        Matrix values = normal(rows, 4, seed);
        for (int i = 0; i < rows; i++) {
            values.set(i, 1, Math.floor(Math.abs(values.get(i, 1)) * 30) % 3);
        }
        System.arraycopy(values.data(), 0, values.data(), (rows - 1) * 4, 4);
        return new DensePoints(values, new int[] {0, 3, 0, 0});
    }

    /** A function of each row, plus normal noise. */
    public static Matrix targets(Points points, ToDoubleFunction<double[]> function, double noise, long seed) {
        Matrix targets = normal(points.rows(), 1, seed);
        for (int i = 0; i < points.rows(); i++) {
            targets.set(i, 0, function.applyAsDouble(points.row(i)) + noise * targets.get(i, 0));
        }
        return targets;
    }

    /** The root mean square of the differences. */
    public static double distance(Matrix a, Matrix b) {
        Matrix difference = a.copy();
        difference.add(-1, b);
        return Math.sqrt(difference.squaredNorm() / a.data().length);
    }
}
