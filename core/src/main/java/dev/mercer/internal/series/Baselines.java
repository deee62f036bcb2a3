package dev.mercer.internal.series;

import dev.mercer.internal.sampling.Indices;
import java.util.Arrays;
import java.util.Comparator;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * The forecasts that take no skill, for some rows whose truth is known.
 *
 * @param period that of the season whose repetition does best, in steps
 * @param lastSeasons the forecasts that repeat it; empty if there is none
 */
@SuppressWarnings("ArrayRecordComponent")
public record Baselines(double[] actual, double[] lastValues, OptionalDouble period, double[] lastSeasons) {
    /** Every season is tried that the model has, or that its calendar suggests and its rows span twice. */
    public static Baselines of(Forecaster forecaster, Origins origins, double[] actual) {
        double[] lastValues = new double[actual.length];
        Arrays.setAll(lastValues, i -> forecaster.track(origins.series()[i]).lastValue(origins.origins()[i]));
        double span = -forecaster.tracks().stream()
                .mapToDouble(track -> track.steps()[0])
                .min()
                .orElseThrow();
        Stream<Double> periods = Stream.concat(
                forecaster.blend().seasons().stream().map(Season::period),
                forecaster.timeline().periods().stream().filter(period -> 2 * period <= span + 1));
        int[] all = Indices.range(0, actual.length);
        return periods.distinct()
                .map(period -> new Baselines(
                        actual, lastValues, OptionalDouble.of(period), repeated(forecaster, origins, period)))
                .min(Comparator.comparingDouble(each -> each.error(each.lastSeasons, all)))
                .orElse(new Baselines(actual, lastValues, OptionalDouble.empty(), new double[0]));
    }

    private static double[] repeated(Forecaster forecaster, Origins origins, double period) {
        double[] values = new double[origins.size()];
        Arrays.setAll(
                values,
                i -> forecaster
                        .track(origins.series()[i])
                        .lastSeason(origins.origins()[i], origins.steps()[i], period));
        return values;
    }

    public double ofLastValue(int[] rows) {
        return error(lastValues, rows);
    }

    public OptionalDouble ofLastSeason(int[] rows) {
        return period.isPresent() ? OptionalDouble.of(error(lastSeasons, rows)) : OptionalDouble.empty();
    }

    /** The RMSE of any forecasts, on some of the rows. */
    public double error(double[] forecasts, int[] rows) {
        double squares = 0;
        for (int row : rows) {
            squares += (forecasts[row] - actual[row]) * (forecasts[row] - actual[row]);
        }
        return Math.sqrt(squares / rows.length);
    }
}
