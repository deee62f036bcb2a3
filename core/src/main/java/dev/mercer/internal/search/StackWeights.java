package dev.mercer.internal.search;

import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.numeric.Matrix;
import java.util.Arrays;
import java.util.List;

/**
 * Weighs several fits by their residuals on the same rows. The weights are non-negative and sum to 1. They are drawn
 * towards equality, since few rows cannot tell good fits apart, and each fit is penalised for what its tuning saw.
 */
final class StackWeights {
    private static final int SWEEPS = 40;

    /** The pull towards equal weights, in rows' worth of squared error. */
    private static final double PULL_ROWS = 100;

    /** As a share of the best fit's squared error, so that even a few rows have their say. */
    private static final double MOST_PULL = 0.5;

    private final double[][] products;
    private final double[] penalties;
    private final double pull;

    /** {@code optimism} is the share by which each fit's squared residuals are thought to be too small. */
    StackWeights(List<Matrix> residuals, double[] optimism) {
        int count = residuals.size();
        products = new double[count][count];
        penalties = new double[count];
        double least = Double.POSITIVE_INFINITY;
        for (int a = 0; a < count; a++) {
            for (int b = 0; b <= a; b++) {
                products[a][b] = Matrices.dot(residuals.get(a), residuals.get(b));
                products[b][a] = products[a][b];
            }
            penalties[a] = optimism[a] * products[a][a];
            least = Math.min(least, products[a][a]);
        }
        pull = least * Math.min(PULL_ROWS / residuals.get(0).rows(), MOST_PULL);
    }

    /** The squared error to be expected of these weights. */
    double error(double[] weights) {
        double error = penalty(weights);
        for (int a = 0; a < weights.length; a++) {
            error += weights[a] * dot(products[a], weights);
        }
        return error;
    }

    /** The part of that error which the residuals do not show. */
    double penalty(double[] weights) {
        return dot(weights, penalties);
    }

    private static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }

    /** The best weights, after dropping each fit that lowers the error by less than {@code leastGain} of it. */
    double[] best(int mostFits, double leastGain) {
        boolean[] used = new boolean[penalties.length];
        Arrays.fill(used, true);
        return thinned(used, 1, mostFits, leastGain);
    }

    /** The fits that are left, at least {@code leastFits} of them, when those that gain less than this are dropped. */
    boolean[] needed(int leastFits, double leastGain) {
        boolean[] used = new boolean[penalties.length];
        Arrays.fill(used, true);
        thinned(used, leastFits, used.length, leastGain);
        return used;
    }

    private double[] thinned(boolean[] used, int leastFits, int mostFits, double leastGain) {
        double[] weights = improved(used);
        for (int count = used.length; count > leastFits; count--) {
            int spare = -1;
            double[] fewer = weights;
            for (int a = 0; a < used.length; a++) {
                if (used[a]) {
                    used[a] = false;
                    double[] without = improved(used);
                    used[a] = true;
                    if (spare < 0 || objective(without) < objective(fewer)) {
                        spare = a;
                        fewer = without;
                    }
                }
            }
            if (count <= mostFits && objective(fewer) > (1 + leastGain) * objective(weights)) {
                break;
            }
            used[spare] = false;
            weights = fewer;
        }
        return weights;
    }

    private double objective(double[] weights) {
        return error(weights)
                + pull * Arrays.stream(weights).map(weight -> weight * weight).sum();
    }

    /** From equal weights on the {@code used} fits, moves weight between pairs of them. */
    private double[] improved(boolean[] used) {
        double equal = 1.0 / Indices.count(used.length, a -> used[a]);
        double[] weights = new double[used.length];
        Arrays.setAll(weights, a -> used[a] ? equal : 0);
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            for (int a = 0; a < weights.length; a++) {
                for (int b = 0; b < a; b++) {
                    double curvature = products[a][a] + products[b][b] - 2 * products[a][b] + 2 * pull;
                    if (used[a] && used[b] && curvature > 0) {
                        double move = (halfSlope(weights, b) - halfSlope(weights, a)) / curvature;
                        move = Math.min(Math.max(move, -weights[a]), weights[b]);
                        weights[a] += move;
                        weights[b] -= move;
                    }
                }
            }
        }
        return weights;
    }

    private double halfSlope(double[] weights, int fit) {
        return dot(products[fit], weights) + penalties[fit] / 2 + pull * weights[fit];
    }
}
