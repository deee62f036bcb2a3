package dev.mercer.internal.gram;

import static dev.mercer.internal.loops.Loops.GROUP;

import dev.mercer.internal.kernel.Coordinates;
import dev.mercer.internal.loops.Loops;
import dev.mercer.internal.loops.Program;
import dev.mercer.internal.loops.Program.Value;
import dev.mercer.kernel.ProfileKernel;
import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.Matrix;
import java.util.List;

/**
 * The value of S = Σᵢⱼ Wᵢⱼ·k(zᵢ, zⱼ) for a symmetric W, and its derivatives in the rows z. Every parameter of a kernel's
 * transforms reaches its own derivative from these by the chain rule.
 *
 * @param slopes ∂S/∂z for each numeric cell; summed over a categorical column, ∂S/∂(the distance of a mismatch there)
 */
public record GramGradient(double value, Matrix slopes) {
    /** Keeps the derivative of a square root finite where a row meets itself, and the difference is zero anyway. */
    private static final double NEAR_ZERO = 1e-14;

    /** W is stored row by row, each row padded with zeros to whole strips. */
    public static GramGradient of(ProfileKernel kernel, Coordinates z, double[] w) {
        Loops<double[]> loops = Loops.doubles();
        DensePoints points = (DensePoints) z.points();
        DenseSource<double[]> source = DenseSource.of(loops, kernel.metric(), z);
        int rows = points.rows();
        int columns = points.columns();
        int width = loops.padded(rows);
        Program values = weighted(kernel, source, false);
        Program derivatives = weighted(kernel, source, true);
        List<double[]> valueScratch = values.allocate(loops, width);
        List<double[]> derivativeScratch = derivatives.allocate(loops, width);
        double[] distances = new double[GROUP * width];
        double[] laneSums = new double[columns * loops.lanes()];
        double[] totals = new double[width];
        int[] chosen = new int[GROUP];
        Matrix slopes = new Matrix(rows, columns);
        for (int first = 0; first < rows; first += GROUP) {
            for (int r = 0; r < GROUP; r++) {
                chosen[r] = Math.min(first + r, rows - 1);
            }
            source.fill(chosen, GROUP, 0, width, distances);
            for (int i = first; i < Math.min(first + GROUP, rows); i++) {
                int line = (i - first) * width;
                int row = i * width;
                Program.Inputs<double[]> inputs = (input, buffer) ->
                        System.arraycopy(input == 0 ? distances : w, input == 0 ? line : row, buffer, 0, width);
                loops.sum(values.run(loops, inputs, valueScratch, width), 1, totals, 1, 0, totals, width);
                double[] factors = derivatives.run(loops, inputs, derivativeScratch, width);
                source.numbers().slopes(i, width, factors, laneSums, slopes.data(), i * columns);
                source.codes().slopes(i, width, factors, laneSums, slopes.data(), i * columns);
            }
        }
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < columns; j++) {
                // A numeric cell enters both its row and its column of the matrix.
                slopes.data()[i * columns + j] *= points.categories(j) == 0 ? 2 : 1;
            }
        }
        return new GramGradient(loops.total(totals, 0, width), slopes);
    }

    private static Program weighted(ProfileKernel kernel, Source<double[]> source, boolean derivative) {
        Program.Builder builder = new Program.Builder();
        Value profile = derivative
                ? builder.apply(kernel.profile().derivative(), builder.input(0, source.shift() + NEAR_ZERO))
                : builder.apply(kernel.profile(), builder.input(0, source.shift()));
        return builder.build(builder.times(profile, builder.input(1, 0)));
    }
}
