package dev.mercer.internal.search.series;

import dev.mercer.internal.sampling.Indices;
import java.util.Arrays;
import java.util.List;

/** What is asked of several series together. */
public final class Histories {
    /** The search sees as many rows as this much work allows, within limits. A row costs its state's size squared. */
    private static final double WORK = 4e6;

    private static final int LEAST_ROWS = 800;
    private static final int MOST_ROWS = 3000;
    private static final int LEAST_ROWS_EACH = 120;

    /** At most this share of the values may lack a logarithm. */
    private static final double MOST_ZEROS = 0.02;

    private Histories() {}

    static boolean haveLogarithms(List<History> series) {
        long rows = 0;
        long zeros = 0;
        for (History history : series) {
            if (Arrays.stream(history.values()).anyMatch(value -> value < 0)) {
                return false;
            }
            rows += history.size();
            zeros += Indices.count(history.size(), row -> history.values()[row] == 0);
        }
        return zeros <= MOST_ZEROS * rows;
    }

    /** Whether to take logarithms: each answer that the values allow. */
    public static List<Boolean> scales(List<History> series) {
        return haveLogarithms(series) ? List.of(true, false) : List.of(false);
    }

    /** The latest rows of some of the series. */
    static List<History> sample(List<History> series, int width) {
        double state = KalmanFilter.WAVES + width;
        int rows = (int) Math.max(LEAST_ROWS, Math.min(MOST_ROWS, WORK / (state * state)));
        int each = Math.max(rows / series.size(), Math.max(LEAST_ROWS_EACH, 8 * width));
        // A series that mostly repeats itself has a likelihood without bounds, and would outvote the others.
        List<History> smooth = series.stream().filter(own -> !own.lumpy()).toList();
        double mean = series.stream()
                .mapToInt(own -> Math.min(own.size(), each))
                .average()
                .orElseThrow();
        return spaced(smooth.isEmpty() ? series : smooth, (int) Math.ceil(rows / mean)).stream()
                .map(own -> own.latest(each))
                .toList();
    }

    /** Up to so many, from all along the list. */
    static List<History> spaced(List<History> series, int most) {
        int count = Math.min(most, series.size());
        return Arrays.stream(Indices.range(0, count))
                .mapToObj(i -> series.get((int) ((long) i * series.size() / count)))
                .toList();
    }

    /** What makes the likelihood of logarithms one of the values. */
    static double jacobian(List<History> series) {
        return series.stream()
                .flatMapToDouble(
                        history -> Arrays.stream(history.logarithms().values()).skip(1))
                .sum();
    }
}
