package dev.mercer.internal.search.series;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.series.Blend;
import dev.mercer.internal.series.Origins;
import dev.mercer.internal.series.Season;
import dev.mercer.internal.series.Track;
import dev.mercer.internal.series.Widening;
import dev.mercer.numeric.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Forecasts from rolling origins in the latest quarter of the times. The kernels are learned from the rows up to the
 * first origin, and each forecast sees only the rows up to its own.
 *
 * @param origins ascending, in steps
 * @param horizon how many steps ahead each is followed
 */
@SuppressWarnings("ArrayRecordComponent")
public record Backtest(double[] origins, double horizon) {
    private static final double SHARE = 0.25;
    private static final int MOST_ORIGINS = 40;
    private static final int LEAST_ORIGINS = 4;
    private static final int MOST_FORECASTS = 100_000;

    /** The default horizon is a whole number of seasons, of about this many steps or more. */
    private static final int USUAL_HORIZON = 12;

    private static final int LONGEST_USUAL_HORIZON = 340;

    /** One forecast, of the table's row {@code row}, with the scales of its errors. */
    public record Tried(int series, int row, double origin, double step, double forecast, double below, double above) {
        public Tried withEffect(boolean logarithmic, double effect) {
            double factor = logarithmic ? Blend.withEffect(true, 1, effect) : 1;
            return new Tried(
                    series,
                    row,
                    origin,
                    step,
                    Blend.withEffect(logarithmic, forecast, effect),
                    factor * below,
                    factor * above);
        }
    }

    /** The distinct steps of some series, ascending. */
    private static double[] times(List<History> series) {
        double[] all = series.stream()
                .flatMapToDouble(own -> Arrays.stream(own.steps()))
                .sorted()
                .toArray();
        return Indices.select(all, Indices.where(all.length, i -> i == 0 || all[i] > all[i - 1]));
    }

    /** The horizon where none is given: the longest season of a few hundred steps, within a fifth of the times. */
    public static int usualHorizon(List<History> series, List<Season> seasons) {
        double period = seasons.stream()
                .mapToDouble(Season::period)
                .filter(own -> own <= LONGEST_USUAL_HORIZON)
                .max()
                .orElse(1);
        double wanted = period * Math.ceil(USUAL_HORIZON / period);
        return (int) Math.max(Math.min(Math.round(wanted), Math.round(longestHorizon(series) * 0.4)), 1);
    }

    /** The horizon that leaves half the times to learn from. */
    public static int longestHorizon(List<History> series) {
        double[] times = times(series);
        return (int) Math.max(times[times.length - 1] - times[times.length / 2], 1);
    }

    /** The origins for a horizon of at most {@link #longestHorizon}. */
    public static Backtest plan(List<History> series, int horizon) {
        double[] times = times(series);
        int last = Math.max(Track.until(times, times[times.length - 1] - horizon) - 1, times.length / 2);
        int first =
                Math.min((int) ((1 - SHARE) * times.length) - 1, Math.max(last - LEAST_ORIGINS + 1, times.length / 2));
        long each = (long) series.size() * horizon;
        int count = (int)
                Math.min(last - first + 1, Math.max(LEAST_ORIGINS, Math.min(MOST_ORIGINS, MOST_FORECASTS / each)));
        double[] origins = new double[count];
        Arrays.setAll(origins, i -> times[count == 1 ? last : first + (int) ((long) i * (last - first) / (count - 1))]);
        // Past a long gap, the horizon must at least reach a row.
        return new Backtest(origins, Math.max(horizon, times[last + 1] - times[last]));
    }

    /** How many independent forecasts these are worth, for so many series that move partly together. */
    public double worth(int series) {
        double stretches = Math.min(1 + (origins[origins.length - 1] - origins[0]) / horizon, origins.length);
        return stretches * Math.sqrt(series);
    }

    /**
     * Every series' forecasts, by series and then by origin.
     *
     * @param believed the table's rows that a filter may take; all are forecast
     */
    public List<Tried> run(Ensemble ensemble, List<History> series, IntPredicate believed, Workers workers) {
        return workers.map(series.size(), code -> follow(ensemble, code, series.get(code), believed)).stream()
                .flatMap(List::stream)
                .toList();
    }

    private List<Tried> follow(Ensemble ensemble, int code, History all, IntPredicate believed) {
        History taken = all.select(Indices.where(all.size(), row -> believed.test(all.rows()[row])));
        double[] own =
                Arrays.stream(origins).filter(origin -> taken.until(origin) > 0).toArray();
        List<Tried> tried = new ArrayList<>();
        if (own.length == 0) {
            return tried;
        }
        Follower follower = ensemble.follow(taken, taken.until(own[0]));
        for (double origin : own) {
            follower.until(taken.until(origin));
            List<Blend.State> states = follower.states();
            Widening widening = follower.widening();
            for (int row = all.until(origin), end = all.until(origin + horizon); row < end; row++) {
                double step = all.steps()[row];
                double forecast = ensemble.blend().forecast(states, widening.origin(), step);
                tried.add(new Tried(
                        code,
                        all.rows()[row],
                        origin,
                        step,
                        forecast,
                        widening.scale(step, forecast, -1),
                        widening.scale(step, forecast, 1)));
            }
        }
        return tried;
    }

    /** {@code codes} gives each series its code in the model. */
    public static Origins origins(List<Tried> tried, int[] codes) {
        return new Origins(
                tried.stream().mapToInt(each -> codes[each.series]).toArray(),
                tried.stream().mapToDouble(Tried::origin).toArray(),
                tried.stream().mapToDouble(Tried::step).toArray());
    }
}
