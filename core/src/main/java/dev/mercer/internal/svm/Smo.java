package dev.mercer.internal.svm;

import dev.mercer.internal.loops.SmoScans;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.numeric.Workers;
import java.util.Arrays;

/**
 * Sequential minimal optimisation of a working set, in floats. Each iteration raises the coefficient that gains most,
 * and lowers the partner that a second-order model favours (Fan, Chen and Lin 2005).
 */
final class Smo {
    private static final SmoScans SCANS = SmoScans.fastest();

    private final Dual dual;
    private final int[] set;
    private final double[] beta;
    private final RowCache cache;
    private final double offset;
    private final int length;
    private final float[] residuals;
    private final float[] rises;
    private final float[] falls;
    private final float[] halves;
    private int highest;
    private long iterations;

    /**
     * Prepares to change {@code beta} at the positions in {@code set}.
     *
     * @param offset a value near the intercept, taken off the residuals so that floats resolve their differences
     */
    Smo(Dual dual, int[] set, double[] beta, double[] allResiduals, double offset, double[] diagonal, RowCache cache) {
        this.dual = dual;
        this.set = set;
        this.beta = beta;
        this.cache = cache;
        this.offset = offset;
        length = RowCache.padded(set.length);
        residuals = new float[length];
        rises = new float[length];
        falls = new float[length];
        halves = new float[length];
        Arrays.fill(rises, set.length, length, Float.NEGATIVE_INFINITY);
        Arrays.fill(falls, set.length, length, Float.POSITIVE_INFINITY);
        load(allResiduals, diagonal);
        cache.select(Indices.select(dual.rows(), set));
        highest = SCANS.stepAndFindHighest(residuals, 0, halves, halves, rises, length);
    }

    private void load(double[] allResiduals, double[] diagonal) {
        for (int s = 0; s < set.length; s++) {
            residuals[s] = (float) (allResiduals[set[s]] - offset);
            halves[s] = (float) (diagonal[dual.rows()[set[s]]] / 2);
            move(s, beta[set[s]]);
        }
    }

    /** Iterates until no pair violates optimality by more than {@code tolerance}; false if the limit came first. */
    boolean run(double tolerance, long limit) {
        for (; iterations < limit; iterations++) {
            Workers.checkInterrupted();
            if (highest < 0 || !improve(highest, (float) tolerance)) {
                return true;
            }
        }
        return false;
    }

    private boolean improve(int i, float tolerance) {
        float top = residuals[i] + rises[i];
        float[] rising = cache.row(i);
        int j = SCANS.findPartner(residuals, falls, top - tolerance, rising, halves, halves[i], length);
        if (j < 0) {
            return false;
        }
        double curvature = 2 * (Math.abs((double) halves[i] + halves[j] - rising[j]) + SmoScans.MIN_CURVATURE);
        double from = beta[set[i]];
        double to = beta[set[j]];
        double ceiling = dual.ceiling(set[i], from);
        double floor = dual.floor(set[j], to);
        double newton = (top - (residuals[j] + falls[j])) / curvature;
        double step = Math.min(newton, Math.min(ceiling - from, to - floor));
        // A coefficient that meets a bound takes its exact value, whatever the sum rounds to.
        move(i, step < ceiling - from ? from + step : ceiling);
        move(j, step < to - floor ? to - step : floor);
        highest = SCANS.stepAndFindHighest(residuals, (float) step, rising, cache.row(j), rises, length);
        return true;
    }

    private void move(int s, double value) {
        beta[set[s]] = value;
        rises[s] = (float) dual.rise(set[s], value);
        falls[s] = (float) dual.fall(set[s], value);
    }

    /** The highest rate of a rise, less the offset: the size of the residuals that matter. */
    double level() {
        return highest < 0 ? 0 : residuals[highest];
    }

    long iterations() {
        return iterations;
    }

    /** Writes the set's residuals, as the float arithmetic left them, to their places. */
    void copyResiduals(double[] allResiduals) {
        for (int s = 0; s < set.length; s++) {
            allResiduals[set[s]] = residuals[s] + offset;
        }
    }
}
