package dev.mercer.internal.gram;

import static dev.mercer.internal.loops.Loops.GROUP;

import dev.mercer.internal.kernel.Coordinates;
import dev.mercer.internal.loops.Loops;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.loops.Program;
import dev.mercer.internal.loops.Program.Value;
import dev.mercer.kernel.ProfileKernel;
import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.Matrix;
import java.util.Arrays;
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

    /** The rows of W, and four more of any content, lie {@code stride} apart, padded with zeros to whole strips. Unless asked for, the value is 0. */
    public static <A> GramGradient of(
            Loops<A> loops, ProfileKernel kernel, Coordinates z, A w, int stride, boolean withValue) {
        DensePoints points = (DensePoints) z.points();
        DenseSource<A> source = DenseSource.of(loops, kernel.metric(), z);
        int rows = points.rows();
        int columns = points.columns();
        int width = loops.padded(rows);
        int length = GROUP * width;
        Program values = weighted(kernel, source, false);
        Program derivatives = weighted(kernel, source, true);
        List<A> valueScratch = values.allocate(loops, withValue ? length : 0);
        List<A> derivativeScratch = derivatives.allocate(loops, length);
        A distances = loops.allocate(length);
        A totals = loops.allocate(length);
        A factors = loops.allocate(width);
        A laneSums = loops.allocate((long) columns * loops.lanes());
        int[] chosen = new int[GROUP];
        Matrix slopes = new Matrix(rows, columns);
        Program.Inputs<A> inputs = (input, buffer) -> {
            for (int r = 0; r < GROUP; r++) {
                System.arraycopy(
                        input == 0 ? distances : w,
                        input == 0 ? r * width : (chosen[0] + r) * stride,
                        buffer,
                        r * width,
                        width);
            }
        };
        for (int first = 0; first < rows; first += GROUP) {
            int count = Math.min(GROUP, rows - first);
            for (int r = 0; r < GROUP; r++) {
                chosen[r] = first + Math.min(r, count - 1);
            }
            source.fill(chosen, GROUP, 0, width, distances);
            if (withValue) {
                loops.sum(values.run(loops, inputs, valueScratch, length), 1, totals, 1, 0, totals, count * width);
            }
            A tile = derivatives.run(loops, inputs, derivativeScratch, length);
            for (int i = first; i < first + count; i++) {
                System.arraycopy(tile, (i - first) * width, factors, 0, width);
                source.numbers().slopes(i, width, factors, laneSums, slopes.data(), i * columns);
                source.codes().slopes(i, width, factors, laneSums, slopes.data(), i * columns);
            }
        }
        double[] twice = new double[columns];
        // A numeric cell enters both its row and its column of the matrix.
        Arrays.setAll(twice, j -> points.categories(j) == 0 ? 2 : 1);
        return new GramGradient(loops.total(totals, 0, length), Matrices.scaleColumns(slopes, twice));
    }

    private static Program weighted(ProfileKernel kernel, Source<?> source, boolean derivative) {
        Program.Builder builder = new Program.Builder();
        Value profile = derivative
                ? builder.apply(kernel.profile().derivative(), builder.input(0, source.shift() + NEAR_ZERO))
                : builder.apply(kernel.profile(), builder.input(0, source.shift()));
        return builder.build(builder.times(profile, builder.input(1, 0)));
    }
}
