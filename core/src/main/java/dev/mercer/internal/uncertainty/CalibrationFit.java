package dev.mercer.internal.uncertainty;

import dev.mercer.internal.loops.Matrices;
import dev.mercer.numeric.Matrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Fits a {@link Calibration} to out-of-sample scores by penalised likelihood. The problem is convex in the slopes, and
 * Newton's method with bounds solves it in a few passes. Slopes are counted per span of the scores.
 */
public final class CalibrationFit {
    /** Enough for an S-shape, and few enough to fit on a hundred rows. */
    private static final int PIECES = 5;

    /** The knots leave out one score in this many at each end, so that outliers do not stretch them. */
    private static final int TRIMMED = 20;

    /** A span below this share of the scores is rounding. */
    private static final double LEAST_SPAN = 1e-9;

    /** Newton's method ends at this gain in log likelihood, and the limits on steps and sweeps are only a guard. */
    private static final double LEAST_GAIN = 1e-3;

    private static final int MOST_STEPS = 30;
    private static final int SWEEPS = 200;

    /** Keeps g increasing, so that the largest score has the largest probability. */
    private static final double LEAST_SLOPE = 1e-3;

    /** The precision of a normal prior on each change of slope, so that few rows give plain temperature scaling. */
    private static final double STIFFNESS = 0.02;

    private static final double LEAST_CHANCE = 1e-5;
    private static final int CHANCE_PIECES = 20;

    private final int rows;
    private final int classes;
    private final double[] pieces;
    private final double[] wanted = new double[PIECES];
    private final double[] gradient = new double[PIECES];
    private final double[][] hessian = new double[PIECES][PIECES];

    private CalibrationFit(Matrix scores, double[] labels, double[] ends, double span) {
        rows = scores.rows();
        classes = scores.columns();
        pieces = new double[rows * classes * PIECES];
        // As in Platt's scaling, a little of each label goes to the others, or separable classes would have no optimum.
        double doubt = 1.0 / (rows + 2);
        for (int cell = 0; cell < rows * classes; cell++) {
            double share = cell % classes == labels[cell / classes] ? 1 - doubt : doubt / (classes - 1);
            for (int k = 0; k < PIECES; k++) {
                pieces[cell * PIECES + k] = (Calibration.clip(scores.data()[cell], ends, k) - ends[1]) / span;
                wanted[k] += share * pieces[cell * PIECES + k];
            }
        }
    }

    public static Calibration fit(Matrix scores, double[] labels) {
        double[] contenders = contenders(scores);
        double low = contenders.length == 0 ? 0 : contenders[contenders.length / TRIMMED];
        double span =
                contenders.length == 0 ? 0 : contenders[contenders.length - 1 - contenders.length / TRIMMED] - low;
        if (!(span > LEAST_SPAN * Math.abs(low))) {
            return new Calibration(List.of(), List.of(1.0));
        }
        List<Double> knots = IntStream.range(1, PIECES)
                .mapToObj(k -> low + span * k / PIECES)
                .toList();
        double[] slopes = new CalibrationFit(scores, labels, Calibration.ends(knots), span).solve();
        return new Calibration(
                knots, Arrays.stream(slopes).mapToObj(slope -> slope / span).toList());
    }

    /** For scores that are probabilities already: g is fitted to their logarithms, and traced at knots in a fixed ratio. */
    public static Calibration fitChances(Matrix chances, double[] labels) {
        double[] logarithms = Matrices.map(chances.data(), chance -> Math.log(Math.max(chance, LEAST_CHANCE)));
        Calibration ofLogarithms = fit(new Matrix(chances.rows(), chances.columns(), logarithms), labels);
        List<Double> knots = IntStream.rangeClosed(0, CHANCE_PIECES)
                .mapToObj(k -> Math.pow(LEAST_CHANCE, 1 - (double) k / CHANCE_PIECES))
                .toList();
        List<Double> slopes = new ArrayList<>(List.of(1.0));
        for (int k = 0; k < CHANCE_PIECES; k++) {
            double rise = ofLogarithms.at(Math.log(knots.get(k + 1))) - ofLogarithms.at(Math.log(knots.get(k)));
            slopes.add(rise / (knots.get(k + 1) - knots.get(k)));
        }
        slopes.add(slopes.get(CHANCE_PIECES));
        return new Calibration(knots, slopes);
    }

    /** Each row's two best scores, sorted: the range in which labels are decided. */
    private static double[] contenders(Matrix scores) {
        double[] contenders = new double[scores.columns() < 2 ? 0 : 2 * scores.rows()];
        for (int row = 0; 2 * row < contenders.length; row++) {
            double[] sorted = scores.row(row);
            Arrays.sort(sorted);
            System.arraycopy(sorted, sorted.length - 2, contenders, 2 * row, 2);
        }
        Arrays.sort(contenders);
        return contenders;
    }

    private double[] solve() {
        double[] slopes = Matrices.filled(PIECES, 1 + Math.log(classes));
        double loss = evaluate(slopes);
        double[] trial = newtonPoint(slopes);
        for (int step = 0; step < MOST_STEPS; step++) {
            double trialLoss = evaluate(trial);
            if (trialLoss <= loss) {
                if (loss - trialLoss < LEAST_GAIN) {
                    return trial;
                }
                slopes = trial;
                loss = trialLoss;
                trial = newtonPoint(slopes);
            } else {
                for (int k = 0; k < PIECES; k++) {
                    trial[k] = (trial[k] + slopes[k]) / 2;
                }
            }
        }
        return slopes;
    }

    /** The minimum of the quadratic model among positive slopes, by coordinate descent. */
    private double[] newtonPoint(double[] slopes) {
        double[] next = slopes.clone();
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            for (int k = 0; k < PIECES; k++) {
                double derivative = gradient[k];
                for (int l = 0; l < PIECES; l++) {
                    derivative += hessian[Math.max(k, l)][Math.min(k, l)] * (next[l] - slopes[l]);
                }
                next[k] = Math.max(LEAST_SLOPE, next[k] - derivative / hessian[k][k]);
            }
        }
        return next;
    }

    /** The penalised negative log likelihood. It leaves its gradient and its Hessian's lower half in the fields. */
    private double evaluate(double[] slopes) {
        double loss = 0;
        for (int k = 0; k < PIECES; k++) {
            loss -= slopes[k] * wanted[k];
            gradient[k] = -wanted[k];
            Arrays.fill(hessian[k], 0);
        }
        for (int k = 1; k < PIECES; k++) {
            double bend = slopes[k] - slopes[k - 1];
            loss += STIFFNESS * bend * bend / 2;
            gradient[k] += STIFFNESS * bend;
            gradient[k - 1] -= STIFFNESS * bend;
            hessian[k][k] += STIFFNESS;
            hessian[k - 1][k - 1] += STIFFNESS;
            hessian[k][k - 1] -= STIFFNESS;
        }
        for (int row = 0; row < rows; row++) {
            loss += addRow(row * classes * PIECES, slopes);
        }
        return loss;
    }

    private double addRow(int first, double[] slopes) {
        double[] probabilities = new double[classes];
        for (int j = 0; j < classes; j++) {
            for (int k = 0; k < PIECES; k++) {
                probabilities[j] += slopes[k] * pieces[first + j * PIECES + k];
            }
        }
        double logSum = Calibration.softmax(probabilities, 0, classes);
        double[] mean = new double[PIECES];
        for (int k = 0; k < PIECES; k++) {
            for (int j = 0; j < classes; j++) {
                mean[k] += probabilities[j] * pieces[first + j * PIECES + k];
            }
            gradient[k] += mean[k];
        }
        for (int j = 0; j < classes; j++) {
            for (int k = 0, at = first + j * PIECES; k < PIECES; k++) {
                double weighted = probabilities[j] * (pieces[at + k] - mean[k]);
                for (int l = 0; l <= k; l++) {
                    hessian[k][l] += weighted * (pieces[at + l] - mean[l]);
                }
            }
        }
        return logSum;
    }
}
