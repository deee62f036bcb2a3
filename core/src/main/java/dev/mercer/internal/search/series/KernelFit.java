package dev.mercer.internal.search.series;

import dev.mercer.internal.search.CompassSearch;
import dev.mercer.internal.search.CompassSearch.Hyperparameter;
import dev.mercer.internal.series.Season;
import dev.mercer.internal.series.TimeKernel;
import dev.mercer.numeric.Progress;
import dev.mercer.numeric.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * Finds the {@link TimeKernel} that is likeliest for some series together, under priors that keep a short series from
 * extremes. The idea is that of Corani, Benavoli and Zaffalon (2021), <i>Time series forecasting with Gaussian Processes
 * needs priors</i>.
 */
final class KernelFit {
    private static final double FACTOR = Math.exp(1.5);

    /** The search wants a positive loss, and stops at gains of a thousandth: a tenth of a unit of log likelihood. */
    private static final double LOSS_UNIT = 100;

    /** Errors smaller than this share of the values' range, or than some ulps, are rounding, and no kernel gains by them. */
    private static final double ROUNDING = 1e-7;

    private static final double ULPS = 16;

    /** Each prior is Student's t, of the logarithm. */
    private static final double DEGREES = 12;

    /** The medians are for a series of so many rows. One that has run for longer is expected to move more slowly. */
    private static final double USUAL_ROWS = 100;

    /** What is searched for: its median, the deviation of its logarithm, and how many factors it may move. */
    private enum Prior {
        LEVEL_TO_NOISE(0.3, 2, 6),
        DRIFT(0.0015, 1.5, 12),
        CURVE_TO_DRIFT(3e-6, 1, 6),
        SLOPE(0.002, 1.5, 12),
        DAMPING(20, 1, 3),
        MEMORY(0.8, 1.5, 8),
        FADING(3, 1, 3),
        SEASON(0.5, 2.5, 12),
        CHANGE(0.025, 1.5, 8);

        final double usual;
        final double deviation;
        final int reach;

        Prior(double usual, double deviation, int reach) {
            this.usual = usual;
            this.deviation = deviation;
            this.reach = reach;
        }

        @SuppressWarnings("EnumOrdinal") // The search moves an array of settings, which is never stored.
        int place() {
            return ordinal();
        }

        double in(double[] settings) {
            return settings[place()];
        }

        /** It is 0 for a part that the kernel lacks. */
        double median(Family family, int rows) {
            boolean steady = family == Family.STEADY;
            return switch (this) {
                case LEVEL_TO_NOISE -> steady ? usual / 60 : usual;
                case DRIFT -> steady ? 0 : usual * Math.sqrt(USUAL_ROWS / rows);
                case SLOPE -> steady ? 0 : usual * USUAL_ROWS / rows;
                case FADING -> steady ? 2 * usual : usual;
                case CURVE_TO_DRIFT, DAMPING, MEMORY, SEASON, CHANGE -> usual;
            };
        }
    }

    /** What a series is expected to do. */
    enum Family {
        /** Its level wanders, and may have a trend. */
        TRENDING,
        /** It comes back to a level that hardly moves. */
        STEADY
    }

    /** A kernel's settings, in the order of the priors, with its negative log posterior. */
    @SuppressWarnings("ArrayRecordComponent")
    record Found(double[] settings, double loss) {
        TimeKernel kernel() {
            return KernelFit.kernel(settings);
        }
    }

    /** A series with what every trial needs of it. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Prepared(History history, double[][] loads, double usualSquare, double leastScale) {}

    private final List<Prepared> series = new ArrayList<>();
    private final List<Season> seasons;
    private final int columns;
    private final Family family;
    private final double[] medians;

    KernelFit(List<History> sample, List<Season> seasons, Regressors regressors, Family family) {
        this.seasons = seasons;
        this.family = family;
        columns = regressors.count();
        medians = medians(family, sample.stream().mapToInt(History::size).max().orElseThrow());
        for (History history : sample) {
            double[][] loads = new double[history.size()][];
            Arrays.setAll(loads, row -> regressors.loads(seasons, history, row));
            DoubleSummaryStatistics span = Arrays.stream(history.values()).summaryStatistics();
            double rounding =
                    Math.max(ROUNDING * (span.getMax() - span.getMin()), ULPS * Math.ulp(history.magnitude()));
            double least = Math.max(rounding * rounding, Double.MIN_NORMAL);
            series.add(new Prepared(history, loads, history.usualSquare(), least));
        }
    }

    /** The kernel that the priors expect of so many rows, but with seasons that are fixed and are hardly shrunk. */
    static TimeKernel forFixedSeasons(int rows) {
        double[] settings = medians(Family.TRENDING, rows);
        settings[Prior.SEASON.place()] *= FACTOR * FACTOR;
        settings[Prior.CHANGE.place()] = 0;
        return kernel(settings);
    }

    private static double[] medians(Family family, int rows) {
        return Arrays.stream(Prior.values())
                .mapToDouble(prior -> prior.median(family, rows))
                .toArray();
    }

    private static TimeKernel kernel(double[] settings) {
        return new TimeKernel(
                Prior.LEVEL_TO_NOISE.in(settings) / (1 + Prior.LEVEL_TO_NOISE.in(settings)),
                Prior.DRIFT.in(settings),
                Prior.DRIFT.in(settings) * Prior.CURVE_TO_DRIFT.in(settings),
                Prior.SLOPE.in(settings),
                Prior.DAMPING.in(settings),
                Prior.MEMORY.in(settings),
                Prior.FADING.in(settings),
                Prior.SEASON.in(settings),
                Prior.CHANGE.in(settings));
    }

    /** The priors' own kernel. */
    Found untuned() {
        return at(medians);
    }

    /** The best near a start, which is {@link #at} some settings. */
    Found search(Found start) {
        List<Hyperparameter> free = new ArrayList<>();
        for (Prior prior : Prior.values()) {
            double from = prior.in(start.settings);
            free.add(matters(prior) ? new Hyperparameter(from, FACTOR, prior.reach) : Hyperparameter.fixed(from));
        }
        ToDoubleFunction<double[]> loss = settings -> Math.exp((at(settings).loss - start.loss) / LOSS_UNIT);
        return at(new CompassSearch(free, loss, Progress.SILENT).run());
    }

    private boolean matters(Prior prior) {
        return switch (prior) {
            case LEVEL_TO_NOISE, MEMORY, FADING -> true;
            case DRIFT, CURVE_TO_DRIFT, SLOPE, DAMPING -> family == Family.TRENDING;
            case SEASON, CHANGE -> !seasons.isEmpty();
        };
    }

    Found at(double[] settings) {
        Workers.checkInterrupted();
        double loss = 0;
        for (Prior prior : Prior.values()) {
            if (matters(prior)) {
                double deviations = Math.log(prior.in(settings) / prior.in(medians)) / prior.deviation;
                loss += (DEGREES + 1) / 2 * Math.log1p(deviations * deviations / DEGREES);
            }
        }
        TimeKernel kernel = kernel(settings);
        for (Prepared one : series) {
            History history = one.history;
            KalmanFilter filter = new KalmanFilter(kernel, seasons, columns, one.usualSquare);
            for (int row = 0; row < history.size(); row++) {
                filter.observe(history.steps()[row], one.loads[row], history.values()[row], history.weights()[row]);
            }
            loss += filter.loss(one.leastScale);
        }
        return new Found(settings, loss);
    }
}
