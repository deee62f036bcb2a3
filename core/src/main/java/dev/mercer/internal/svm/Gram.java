package dev.mercer.internal.svm;

import dev.mercer.internal.gram.GramTiles;
import dev.mercer.internal.gram.KernelOperator;
import dev.mercer.internal.loops.Loops;
import dev.mercer.internal.text.Setting;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import java.util.Arrays;

/**
 * The kernel matrix of the training rows, shared by every pair of classes.
 *
 * @param floatError about how wrong a value is in floats
 */
@SuppressWarnings("ArrayRecordComponent")
public record Gram(Kernel kernel, Points points, GramTiles<float[]> tiles, double[] diagonal, double floatError) {
    /** Leaves room in a float for sums of many kernel values times a large cost. */
    private static final double MAX_VALUE = 1e25;

    public static Gram of(Kernel kernel, Points points) {
        GramTiles<float[]> tiles = GramTiles.of(Loops.floats(), kernel, points);
        double[] diagonal = tiles.diagonal();
        double most = Arrays.stream(diagonal).reduce(0, Math::max);
        if (!(most < MAX_VALUE)) {
            throw InputException.of(
                    "the kernel's values reach %s, too large for a support vector machine; use %s, a larger %s or a"
                            + " lower %s",
                    most, Setting.SCALE.is("standard"), Setting.LENGTH_SCALE, Setting.DEGREE);
        }
        return new Gram(kernel, points, tiles, diagonal, most * FloatError.of(kernel, points));
    }

    public RowCache newCache() {
        return new RowCache(tiles);
    }

    /** K[rows, centres]·v. */
    <A> double[] product(Loops<A> loops, int[] rows, int[] centres, double[] v, Workers workers) {
        GramTiles<A> block = GramTiles.of(loops, kernel, points.select(centres)).withRows(points.select(rows));
        return KernelOperator.of(block).apply(Matrix.ofColumn(v), workers).data();
    }
}
