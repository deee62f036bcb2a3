package dev.mercer.internal.nystrom;

import dev.mercer.internal.gram.GramTiles;
import dev.mercer.internal.loops.Largest;
import dev.mercer.internal.loops.Loops;
import dev.mercer.internal.memory.Batched;
import dev.mercer.internal.ridge.DirectRidge;
import dev.mercer.internal.ridge.Landmarks;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Resources;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * The rows on which a Nyström model rests.
 *
 * @param masses the total weight of the rows that each one stands for
 */
@SuppressWarnings("ArrayRecordComponent")
public record Centres(Points points, double[] masses) {
    private static final int LANDMARKS = 128;
    private static final int MOST_CANDIDATES = 400_000;
    private static final double UNIFORM_SHARE = 0.3;

    /**
     * Draws {@code count} rows, favouring those that a few landmarks explain badly: an outlying row then gets a centre
     * near it, which uniform draws would spend where rows are dense.
     *
     * @param totalWeight the weight of all the rows to be fitted, of which {@code rows} may be a uniform sample
     */
    public static Centres choose(
            Kernel kernel, Points rows, int count, double totalWeight, long seed, Resources resources) {
        SplittableRandom random = Purpose.CENTRES.random(seed);
        int[] candidates = Splitter.draw(rows.rows(), Math.max(MOST_CANDIDATES, count), random);
        int size = candidates.length;
        Points landmarks = rows.select(Arrays.copyOf(candidates, Math.min(LANDMARKS, (Math.min(count, size) + 1) / 2)));
        double[] importance = importance(Batched.map(
                rows, candidates, resources.workers(), batch -> explained(kernel, landmarks, batch, resources)));
        // Priority sampling (Duffield, Lund and Thorup 2007): the next priority in line gives unbiased masses.
        double[] priorities = new double[size];
        Arrays.setAll(priorities, i -> importance[i] / (1 - random.nextDouble()));
        int[] chosen = Largest.of(Loops.doubles(), priorities, size, count);
        for (int row : chosen) {
            priorities[row] = 0;
        }
        double threshold = Arrays.stream(priorities).max().orElse(0);
        double[] masses = new double[chosen.length];
        Arrays.setAll(masses, c -> Math.max(1, threshold / importance[chosen[c]]) * totalWeight / size);
        return new Centres(rows.select(Indices.select(candidates, chosen)), masses);
    }

    /** For each row: k(x, x), and what the landmarks leave of it. */
    private static Matrix explained(Kernel kernel, Points landmarks, Points rows, Resources resources) {
        double[] diagonal = GramTiles.of(kernel, rows).diagonal();
        Matrix both = new Matrix(rows.rows(), 2);
        Landmarks.forEachRow(kernel, landmarks, rows, resources, (row, features) -> {
            double left = diagonal[row];
            for (double feature : features) {
                left -= feature * feature;
            }
            both.set(row, 0, diagonal[row]);
            both.set(row, 1, left);
        });
        return both;
    }

    private static double[] importance(Matrix explained) {
        double floor = 1e-9 * DirectRidge.meanOf(explained.column(0));
        double[] unexplained = explained.column(1);
        Arrays.setAll(unexplained, i -> Math.max(unexplained[i], floor));
        double mean = DirectRidge.meanOf(unexplained);
        Arrays.setAll(unexplained, i -> UNIFORM_SHARE + (1 - UNIFORM_SHARE) * unexplained[i] / mean);
        return unexplained;
    }
}
