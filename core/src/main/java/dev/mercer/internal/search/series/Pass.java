package dev.mercer.internal.search.series;

import static dev.mercer.internal.search.series.KalmanFilter.WAVES;

import dev.mercer.internal.series.Blend;
import dev.mercer.internal.series.Season;
import dev.mercer.internal.series.TimeKernel;
import dev.mercer.internal.series.Widening;
import dev.mercer.numeric.Workers;
import java.util.Arrays;
import java.util.List;

/** One filter's way through one series. */
final class Pass {
    /** Rows are smoothed in blocks of this many, so that memory does not grow with the series. */
    private static final int BLOCK_ROWS = 4096;

    private final History history;
    private final List<Season> seasons;
    private final Regressors regressors;
    private final KalmanFilter filter;
    private double[] loads = new double[0];

    Pass(History history, TimeKernel kernel, List<Season> seasons, Regressors regressors, double usualSquare) {
        this.history = history;
        this.seasons = seasons;
        this.regressors = regressors;
        filter = new KalmanFilter(kernel, seasons, regressors.count(), usualSquare);
    }

    KalmanFilter filter() {
        return filter;
    }

    /** Takes rows until it has so many. */
    Pass until(int rows) {
        Workers.checkInterrupted();
        for (int row = filter.rows(); row < rows; row++) {
            loads = regressors.loads(seasons, history, row);
            filter.observe(history.steps()[row], loads, history.values()[row], history.weights()[row]);
        }
        return this;
    }

    Blend.State state() {
        double[] state = filter.state();
        return new Blend.State(
                state[KalmanFilter.LEVEL],
                state[KalmanFilter.SLOPE],
                state[KalmanFilter.DRIFT],
                state[KalmanFilter.CURVE],
                state[KalmanFilter.MEMORY],
                Arrays.copyOfRange(state, WAVES, WAVES + Season.width(seasons)));
    }

    /** The relative variances at the horizons of a {@link Widening}. */
    double[] variances() {
        double[] variances = new double[Widening.HORIZONS];
        for (int i = 0; i < variances.length; i++) {
            variances[i] = Math.max(filter.varianceAfter(1 << i, loads), i == 0 ? 0 : variances[i - 1]);
        }
        return variances;
    }

    /**
     * What all the rows together say of each.
     *
     * @param coefficients those of the kernel's expansion: the inverse of the rows' covariance, times their values
     * @param noises each row's relative noise, with what it was given as an outlier
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Smoothed(double[] coefficients, double[] noises) {}

    /** Takes all the rows, from the start, and goes back over them as a disturbance smoother does. */
    Smoothed smooth() {
        double[] coefficients = new double[history.size()];
        double[] noises = new double[history.size()];
        for (int from = 0; from < history.size(); from += BLOCK_ROWS) {
            int count = Math.min(BLOCK_ROWS, history.size() - from);
            double[][] allLoads = new double[count][];
            double[][] gains = new double[count][];
            double[] variances = new double[count];
            for (int i = 0; i < count; i++) {
                until(from + i + 1);
                allLoads[i] = loads;
                gains[i] = filter.gain().clone();
                variances[i] = filter.variance();
                coefficients[from + i] = filter.error();
                noises[from + i] = variances[i] - KalmanFilter.dot(loads, gains[i]);
            }
            double[] sums = new double[loads.length];
            for (int i = count - 1, row = from + i; i >= 0; i--, row--) {
                coefficients[row] = (coefficients[row] - KalmanFilter.dot(gains[i], sums)) / variances[i];
                KalmanFilter.add(sums, coefficients[row], allLoads[i]);
                filter.carryBack(i == 0 ? 0 : history.steps()[row] - history.steps()[row - 1], sums);
            }
        }
        return new Smoothed(coefficients, noises);
    }
}
