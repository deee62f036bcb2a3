package dev.mercer.internal.search.series;

import dev.mercer.internal.series.Season;
import dev.mercer.internal.series.TimeKernel;
import java.util.Arrays;
import java.util.List;

/**
 * The Gaussian process of a {@link TimeKernel}, given one row after another. A row costs the square of the state's
 * size, whatever came before it. See Durbin and Koopman, <i>Time Series Analysis by State Space Methods</i>.
 *
 * <p>The state is the level, the slope, the drift, its curve and the memory, and then a coefficient for each wave and for each
 * further column. A row's <i>loads</i> are what it multiplies those by.
 */
final class KalmanFilter {
    static final int LEVEL = 0;
    static final int SLOPE = 1;
    static final int DRIFT = 2;
    static final int CURVE = 3;
    static final int MEMORY = 4;
    static final int WAVES = 5;

    /** The variance of the first level, of which nothing is known. */
    private static final double VAGUE = 1e6;

    /** That of a standardised column's coefficient. */
    private static final double COEFFICIENT = 1e3;

    /** A row that is more deviations than this from its forecast counts the less, the farther it is. */
    private static final double OUTLYING = 3;

    /** Past so many times that, it soon counts for nothing. */
    private static final double FAR = 3;

    /** So many outliers in a row, on one side, are a new level. */
    private static final int SHIFT_ROWS = 3;

    /** The scale rests on about this many of the latest rows. */
    private static final int SCALE_ROWS = 100;

    private static final int ROWS_TO_KNOW_SCALE = 8;

    /** Until then, errors are judged by so many times the usual square. */
    private static final double EARLY_CAUTION = 10;

    /** A season's k-th wave has its first one's variance, over k to this power. */
    private static final double DECAY = 1.5;

    private final TimeKernel kernel;
    private final double usualSquare;
    private final double[] mean;
    private final double[][] covariance;
    private final double[] wandering;
    private final double[] gain;
    private Move move;
    private double now;
    private int rows;
    private int outliers;
    private double error;
    private double variance;
    private double squares;
    private double logVariances;
    private double scale;

    /** What some steps do to the trend and the memory, and the variances that they add. */
    private record Move(
            double steps,
            double slopeLeft,
            double slopeRun,
            double memoryLeft,
            double ofLevel,
            double ofLevelAndSlope,
            double ofSlope,
            double ofMemory) {
        static Move of(TimeKernel kernel, double steps) {
            double left = kernel.slopeLeft(steps);
            double run = kernel.slopeRun(steps);
            double memory = kernel.memoryLeft(steps);
            double bending = Math.max(2 * kernel.damping() * (steps - run) - run * run, 0);
            return new Move(
                    steps,
                    left,
                    run,
                    memory,
                    kernel.level() * steps + kernel.slope() * bending,
                    kernel.slope() * run * (1 - left),
                    kernel.slope() * (1 - left * left),
                    kernel.memory() * (1 - memory * memory));
        }

        void apply(double[] state) {
            state[LEVEL] += slopeRun * state[SLOPE] + steps * (state[DRIFT] + steps / 2 * state[CURVE]);
            state[DRIFT] += steps * state[CURVE];
            state[SLOPE] *= slopeLeft;
            state[MEMORY] *= memoryLeft;
        }

        void applyTransposed(double[] loads) {
            loads[SLOPE] = slopeLeft * loads[SLOPE] + slopeRun * loads[LEVEL];
            loads[CURVE] += steps * (loads[DRIFT] + steps / 2 * loads[LEVEL]);
            loads[DRIFT] += steps * loads[LEVEL];
            loads[MEMORY] *= memoryLeft;
        }
    }

    /** {@code usualSquare} tells outliers until the scale is known; at 0 every row is believed. */
    KalmanFilter(TimeKernel kernel, List<Season> seasons, int columns, double usualSquare) {
        this.kernel = kernel;
        this.usualSquare = usualSquare;
        int size = WAVES + Season.width(seasons) + columns;
        mean = new double[size];
        covariance = new double[size][size];
        wandering = new double[size];
        gain = new double[size];
        move = Move.of(kernel, 1);
        covariance[LEVEL][LEVEL] = VAGUE;
        covariance[SLOPE][SLOPE] = kernel.slope();
        covariance[DRIFT][DRIFT] = kernel.drift();
        covariance[CURVE][CURVE] = kernel.curve();
        covariance[MEMORY][MEMORY] = kernel.memory();
        int next = WAVES;
        for (Season season : seasons) {
            for (int wave = 0; wave < 2 * season.harmonics().size(); wave++, next++) {
                covariance[next][next] = kernel.season() / StrictMath.pow(1 + wave / 2, DECAY);
                wandering[next] = covariance[next][next] * kernel.change() / season.period();
            }
        }
        for (; next < size; next++) {
            covariance[next][next] = COEFFICIENT;
        }
    }

    /** The loads of a row at some step, with room for those of further columns. */
    static double[] loads(List<Season> seasons, double step, int columns) {
        double[] loads = new double[WAVES + Season.width(seasons) + columns];
        loads[LEVEL] = 1;
        loads[MEMORY] = 1;
        Season.fill(seasons, step, loads, WAVES);
        return loads;
    }

    /** Takes the next row. */
    void observe(double step, double[] loads, double value, double weight) {
        if (rows == 0) {
            mean[LEVEL] = value;
        } else {
            advance(step - now);
        }
        now = step;
        error = value - dot(loads, mean);
        project(loads, weight);
        if (usualSquare > 0 && rows > 0) {
            boolean known = rows > ROWS_TO_KNOW_SCALE + mean.length - WAVES && scale > 0;
            temper(loads, weight, known ? scale : Math.max(scale, EARLY_CAUTION * usualSquare));
        }
        for (int i = 0; i < mean.length; i++) {
            add(covariance[i], -gain[i] / variance, gain);
        }
        add(mean, error / variance, gain);
        // The first row only says where the level starts.
        if (rows++ > 0) {
            double square = error * error / variance;
            squares += square;
            logVariances += Math.log(variance);
            scale += (square - scale) / Math.min(rows - 1, SCALE_ROWS);
        }
    }

    private void advance(double steps) {
        move = steps == move.steps ? move : Move.of(kernel, steps);
        move.apply(mean);
        for (double[] row : covariance) {
            move.apply(row);
        }
        for (int j = 0; j < mean.length; j++) {
            covariance[LEVEL][j] += move.slopeRun * covariance[SLOPE][j]
                    + steps * (covariance[DRIFT][j] + steps / 2 * covariance[CURVE][j]);
            covariance[DRIFT][j] += steps * covariance[CURVE][j];
            covariance[SLOPE][j] *= move.slopeLeft;
            covariance[MEMORY][j] *= move.memoryLeft;
            covariance[j][j] += j < WAVES ? 0 : steps * wandering[j];
        }
        covariance[LEVEL][LEVEL] += move.ofLevel;
        covariance[LEVEL][SLOPE] += move.ofLevelAndSlope;
        covariance[SLOPE][LEVEL] += move.ofLevelAndSlope;
        covariance[SLOPE][SLOPE] += move.ofSlope;
        covariance[MEMORY][MEMORY] += move.ofMemory;
    }

    /** Finds the row's covariance with the state, and its own variance. */
    private void project(double[] loads, double weight) {
        Arrays.fill(gain, 0);
        for (int i = 0; i < gain.length; i++) {
            if (loads[i] != 0) {
                add(gain, loads[i], covariance[i]);
            }
        }
        variance = Math.max(dot(loads, gain), 0) + kernel.noise() / weight;
    }

    /** Gives an outlier more noise, or the level more room to shift. */
    private void temper(double[] loads, double weight, double usual) {
        double needed = error * error / (OUTLYING * OUTLYING * usual);
        if (needed <= variance) {
            outliers = 0;
            return;
        }
        int side = error > 0 ? 1 : -1;
        outliers = outliers * side > 0 ? outliers + side : side;
        if (Math.abs(outliers) < SHIFT_ROWS) {
            // Huber's weight, until it is far out.
            variance = Math.max(Math.sqrt(variance * needed), needed / FAR);
        } else {
            covariance[LEVEL][LEVEL] += error * error / usual;
            project(loads, weight);
        }
    }

    /** Not a copy. */
    double[] state() {
        return mean;
    }

    int rows() {
        return rows;
    }

    /** The latest row less its forecast from those before. */
    double error() {
        return error;
    }

    /** The relative variance of that error. */
    double variance() {
        return variance;
    }

    /** The latest row's covariance with the state. Not a copy. */
    double[] gain() {
        return gain;
    }

    /** What turns relative variances into the series' own, by its latest rows. */
    double scale() {
        return scale;
    }

    /** The sum of the rows' squared errors, each over its relative variance. */
    double squares() {
        return squares;
    }

    /** The negative log likelihood of the rows, less a constant, at the likeliest scale that is at least {@code least}. */
    double loss(double least) {
        int count = rows - 1;
        return count < 1 ? 0 : (logVariances + count * Math.log(Math.max(squares / count, least))) / 2;
    }

    /** The relative variance of a row with these loads, some steps after the latest. */
    double varianceAfter(double steps, double[] loads) {
        Move ahead = Move.of(kernel, steps);
        double[] moved = loads.clone();
        ahead.applyTransposed(moved);
        double sum = kernel.noise() + ahead.ofLevel + ahead.ofMemory;
        for (int i = 0; i < moved.length; i++) {
            sum += moved[i] * (dot(covariance[i], moved) + moved[i] * steps * wandering[i]);
        }
        return sum;
    }

    /** Carries a smoother's sums from one row back to that which lies some steps before it. */
    void carryBack(double steps, double[] sums) {
        move = steps == move.steps ? move : Move.of(kernel, steps);
        move.applyTransposed(sums);
    }

    static void add(double[] sums, double factor, double[] terms) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += factor * terms[i];
        }
    }

    static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }
}
