package dev.mercer.internal.search.series;

import dev.mercer.internal.series.Season;
import dev.mercer.internal.series.TimeKernel;
import java.util.Arrays;
import java.util.List;

/**
 * A process before its kernel is known, and what its series share.
 *
 * @param amplitudes those of the series' common seasons, in each one's {@link #unit}; empty if there are none
 * @param scale the usual scale of a series, in the same units; 0 for a lone one
 */
@SuppressWarnings("ArrayRecordComponent")
record Makeup(boolean logarithmic, List<Season> seasons, double[] amplitudes, double scale) {
    private static final int MOST_POOLED_SERIES = 200;
    private static final int MOST_POOLED_ROWS = 3000;

    double unit(History known) {
        return logarithmic ? 1 : known.magnitude();
    }

    History scaled(History history) {
        return logarithmic ? history.logarithms() : history;
    }

    /** What is left for the filter. */
    History own(History history, double unit) {
        double[] values = scaled(history).values().clone();
        double[] waves = new double[amplitudes.length];
        for (int row = 0; row < values.length && waves.length > 0; row++) {
            Season.fill(seasons, history.steps()[row], waves, 0);
            values[row] -= unit * KalmanFilter.dot(waves, amplitudes);
        }
        return history.withValues(values);
    }

    /** A panel shares the median over its series of each amplitude and of the scale, from a filter that is not tuned. */
    static Makeup of(List<History> series, boolean logarithmic, List<Season> seasons) {
        Makeup alone = new Makeup(logarithmic, seasons, new double[0], 0);
        int longest = series.stream().mapToInt(History::size).max().orElseThrow();
        List<History> full = series.stream()
                .filter(own -> 2 * own.size() > longest && !own.lumpy())
                .toList();
        if (series.size() == 1 || full.isEmpty()) {
            return alone;
        }
        TimeKernel kernel = KernelFit.forFixedSeasons(longest);
        List<History> voters =
                Histories.spaced(full, Math.min(MOST_POOLED_SERIES, Math.max(10 * MOST_POOLED_ROWS / longest, 3)));
        double[][] votes = new double[Season.width(seasons) + 1][voters.size()];
        for (int i = 0; i < voters.size(); i++) {
            History history = voters.get(i).latest(MOST_POOLED_ROWS);
            double unit = Math.max(alone.unit(history), Double.MIN_NORMAL);
            History scaled = alone.scaled(history);
            Pass pass = new Pass(scaled, kernel, seasons, Regressors.NONE, scaled.usualSquare());
            double[] amplitudes = pass.until(history.size()).state().amplitudes();
            for (int j = 0; j < amplitudes.length; j++) {
                votes[j][i] = amplitudes[j] / unit;
            }
            votes[amplitudes.length][i] = pass.filter().scale() / unit / unit;
        }
        double[] medians = Arrays.stream(votes).mapToDouble(Makeup::median).toArray();
        return new Makeup(
                logarithmic, seasons, Arrays.copyOf(medians, medians.length - 1), medians[medians.length - 1]);
    }

    private static double median(double[] values) {
        double[] sorted = Arrays.stream(values).sorted().toArray();
        return (sorted[sorted.length / 2] + sorted[(sorted.length - 1) / 2]) / 2;
    }
}
