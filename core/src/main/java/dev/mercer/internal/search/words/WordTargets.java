package dev.mercer.internal.search.words;

import dev.mercer.internal.encoding.Moments;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.search.Skew;
import dev.mercer.numeric.Matrix;
import dev.mercer.tuning.TrainingSet;
import java.util.Arrays;

/** What the scores of words are fitted to: a centred column for each, which rises with what it stands for. */
final class WordTargets {
    /** With a target this many deviations from the mean, a few rows would decide the words' weights. */
    private static final double LONG_TAIL = 6;

    private WordTargets() {}

    /**
     * Each class, or only the second of two. A quantity has two: its size, and its rank. Between them they can tell
     * the words of the extremes from those of the middle, which no one linear score does.
     */
    static Matrix of(TrainingSet rows) {
        Matrix targets = rows.targets();
        if (rows.classes()) {
            Matrix classes = targets.shifted(-1, rows.means());
            return classes.columns() == 2 ? Matrices.columns(classes, 1, 2) : classes;
        }
        double[] values = targets.data();
        return Matrix.ofRows(standardised(sizes(values)), standardised(ranks(values)))
                .transposed();
    }

    private static double[] sizes(double[] values) {
        if (Matrix.ofColumn(standardised(values)).largestMagnitude() < LONG_TAIL) {
            return values;
        }
        // The logarithm of a lower tail falls as the target rises.
        return Skew.link(values)
                .map(link -> Matrices.map(values, value -> Math.signum(link.scale()) * link.forward(value)))
                .orElse(values);
    }

    /** How many values are lower than each, less how many are higher. */
    private static double[] ranks(double[] values) {
        int[] lower = Indices.ranks(values);
        int[] higher = Indices.ranks(Matrices.map(values, value -> -value));
        double[] ranks = new double[values.length];
        Arrays.setAll(ranks, row -> lower[row] - higher[row]);
        return ranks;
    }

    private static double[] standardised(double[] values) {
        Moments moments = Moments.of(values);
        return Matrices.map(
                values, value -> moments.deviation() > 0 ? (value - moments.mean()) / moments.deviation() : 0);
    }
}
