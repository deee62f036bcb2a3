package dev.mercer.internal.uncertainty;

import dev.mercer.internal.kernel.Feature;
import dev.mercer.internal.sampling.Sampling;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Fits a {@link Spread} to the training rows' out-of-sample errors, one term at a time. Each round cuts every column
 * into bins and takes the column whose bins differ most in error, if they differ by more than chance would explain. So
 * errors of one size throughout give a constant spread.
 */
final class SpreadFit {
    /** The test of significance stops far sooner on real tables; this only bounds the time. */
    private static final int MOST_TERMS = 16;

    /** In a wider table only the prediction is tried, since each column takes a pass in every round. */
    private static final int MOST_COLUMNS = 256;

    /** Twelve bins can be tried as three, six or twelve, and their edges are placed by twenty rows each. */
    private static final int FINEST_BINS = 12;

    private static final int[] BINS_MERGED = {4, 2, 1};
    private static final int ROWS_FOR_EDGES = 20 * FINEST_BINS;

    /** The gain in Akaike's criterion that a term needs, besides 2·ln(candidates) for being the best of many. */
    private static final double LEAST_GAIN = 4;

    /** Below this the errors are all of one size, but for rounding. */
    private static final double LEAST_VARIANCE = 1e-12;

    /** An error counts as at most this many times its expected size, so that one outlier cannot make a term. */
    private static final double LARGEST_RATIO = 5;

    /** No row's spread is below this share of the typical one. */
    private static final double FLOOR = 0.05;

    private static final int PREDICTION = -1;

    private final double[] errors;
    private final Sampling sampling;
    private final double[] logSpreads;
    private final double[] excess;
    private double variance;

    private SpreadFit(double[] errors, Sampling sampling) {
        this.errors = errors;
        this.sampling = sampling;
        this.logSpreads = new double[errors.length];
        this.excess = new double[errors.length];
    }

    /** Terms read the predictions only if those are {@code telling}. */
    static Spread fit(Points points, double[] predicted, boolean telling, double[] signed, Sampling sampling) {
        double[] errors = new double[signed.length];
        double mean = 0;
        for (int row = 0; row < errors.length; row++) {
            errors[row] = Math.abs(signed[row]);
            mean += errors[row] / errors.length;
        }
        if (!(mean > Double.MIN_NORMAL / FLOOR && Double.isFinite(mean))) {
            return Spread.CONSTANT;
        }
        List<Binned> candidates = new ArrayList<>();
        if (telling) {
            candidates.add(new Binned(PREDICTION, predicted, 0));
        }
        for (int column = 0; column < points.columns() && points.columns() <= MOST_COLUMNS; column++) {
            double[] cells = new double[errors.length];
            for (int row = 0; row < cells.length; row++) {
                cells[row] = points.get(row, column);
            }
            candidates.add(new Binned(column, cells, points.categories(column)));
        }
        return new SpreadFit(errors, sampling).grow(candidates, mean);
    }

    private Spread grow(List<Binned> candidates, double typical) {
        List<Feature> ofColumns = new ArrayList<>();
        List<Feature> ofPrediction = new ArrayList<>();
        for (int round = 0; round < MOST_TERMS; round++) {
            measureExcess();
            Contrast best = strongest(candidates);
            if (best == null) {
                break;
            }
            Feature term = best.term();
            (best.binned.column == PREDICTION ? ofPrediction : ofColumns).add(term);
            for (int row = 0; row < errors.length; row++) {
                logSpreads[row] += term.apply(best.binned.cells[row]);
            }
        }
        double least = Arrays.stream(logSpreads).reduce(0, Math::min);
        double most = Arrays.stream(logSpreads).reduce(0, Math::max);
        return new Spread(typical, ofColumns, ofPrediction, Math.max(least, Math.log(FLOOR)), most);
    }

    /** By what share each row's error passes what the terms so far lead one to expect. */
    private void measureExcess() {
        double mean = 0;
        for (int row = 0; row < errors.length; row++) {
            excess[row] = errors[row] * Math.exp(-logSpreads[row]);
            mean += excess[row] / errors.length;
        }
        double cappedMean = 0;
        for (int row = 0; row < errors.length; row++) {
            excess[row] = Math.min(excess[row] / mean, LARGEST_RATIO);
            cappedMean += excess[row] / errors.length;
        }

        double[] groupSums = new double[sampling.groups()];
        for (int row = 0; row < errors.length; row++) {
            excess[row] = excess[row] / cappedMean - 1;

            groupSums[sampling.group(row)] += excess[row];
        }
        // Rows that err together, as a group's do, are less evidence than as many independent ones.
        double ofGroups = Matrix.ofColumn(groupSums).squaredNorm();
        variance = Math.max(Matrix.ofColumn(excess).squaredNorm(), ofGroups) / errors.length;
    }

    private @Nullable Contrast strongest(List<Binned> candidates) {
        Contrast best = null;
        double bestGain = LEAST_GAIN + 2 * Math.log(candidates.size());
        for (Binned binned : candidates) {
            double[] sums = binned.sums(excess);
            for (int merged : binned.categorical ? new int[] {1} : BINS_MERGED) {
                Contrast contrast = new Contrast(binned, sums, merged, variance);
                if (variance > LEAST_VARIANCE && contrast.gain() > bestGain) {
                    best = contrast;
                    bestGain = contrast.gain();
                }
            }
        }
        return best;
    }

    /** One column, with each row's category or quantile bin. */
    private static final class Binned {
        final int column;
        final double[] cells;
        final boolean categorical;
        final int[] bins;
        final double[] counts;
        final double[] cellSums;

        Binned(int column, double[] cells, int categories) {
            this.column = column;
            this.cells = cells;
            this.categorical = categories > 0;
            this.bins = new int[cells.length];
            this.counts = new double[categorical ? categories : FINEST_BINS];
            double[] sorted = new double[Math.min(cells.length, ROWS_FOR_EDGES)];
            Arrays.setAll(sorted, i -> cells[i * cells.length / sorted.length]);
            Arrays.sort(sorted);
            for (int row = 0; row < cells.length; row++) {
                int bin = categorical ? Math.max((int) cells[row], 0) : 0;
                while (!categorical
                        && bin + 1 < FINEST_BINS
                        && cells[row] > sorted[(bin + 1) * sorted.length / FINEST_BINS]) {
                    bin++;
                }
                bins[row] = bin;
                counts[bin]++;
            }
            this.cellSums = sums(cells);
        }

        double[] sums(double[] values) {
            double[] sums = new double[counts.length];
            for (int row = 0; row < values.length; row++) {
                sums[bins[row]] += values[row];
            }
            return sums;
        }
    }

    /** How the excess error differs between a column's bins, taken {@code merged} at a time. */
    private static final class Contrast {
        final Binned binned;
        private final int merged;
        private final double[] counts;
        private final double[] sums;
        private double chiSquare;
        private int freedom = -1;

        Contrast(Binned binned, double[] fineSums, int merged, double variance) {
            this.binned = binned;
            this.merged = merged;
            this.counts = merge(binned.counts);
            this.sums = merge(fineSums);
            for (int bin = 0; bin < counts.length; bin++) {
                if (counts[bin] > 0) {
                    chiSquare += sums[bin] * sums[bin] / counts[bin] / variance;
                    freedom++;
                }
            }
        }

        private double[] merge(double[] fine) {
            double[] coarse = new double[fine.length / merged];
            for (int bin = 0; bin < fine.length; bin++) {
                coarse[bin / merged] += fine[bin];
            }
            return coarse;
        }

        /** Akaike's criterion. */
        double gain() {
            return chiSquare - 2 * freedom;
        }

        /** The logarithm of each bin's relative error, shrunk towards 0 by as much as chance accounts for. */
        Feature term() {
            double priorRows = (double) binned.cells.length / (freedom + 1) * freedom / (chiSquare - freedom);
            double[] cellSums = merge(binned.cellSums);
            double[] knots = new double[counts.length];
            double[] values = new double[counts.length];
            int used = 0;
            for (int bin = 0; bin < counts.length; bin++) {
                knots[used] = cellSums[bin] / counts[bin];
                values[used] = Math.log(Math.max(1 + sums[bin] / (counts[bin] + priorRows), FLOOR));
                boolean isKnot = counts[bin] > 0 && (used == 0 || knots[used] > knots[used - 1]);
                used += binned.categorical || isKnot ? 1 : 0;
            }
            return binned.categorical
                    ? new Feature.Lookup(binned.column, values, 0)
                    : new Feature.Warp(
                            Math.max(binned.column, 0), Arrays.copyOf(knots, used), Arrays.copyOf(values, used));
        }
    }
}
