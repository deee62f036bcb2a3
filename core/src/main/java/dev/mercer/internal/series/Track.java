package dev.mercer.internal.series;

import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What a model keeps of one series.
 *
 * @param steps its rows' times, ascending
 * @param values their targets
 * @param trends for each row and process, the smoothed value less the seasons as they are at the latest row
 * @param states each process's, at the latest row
 */
@SuppressWarnings("ArrayRecordComponent")
public record Track(double[] steps, double[] values, Matrix trends, List<Blend.State> states) {
    /** How many seasons back a value is looked for, where there are gaps. */
    private static final int SEASONS_BACK = 8;

    public Track {
        states = List.copyOf(states);
        if (steps.length == 0
                || values.length != steps.length
                || trends.rows() != steps.length
                || trends.columns() != states.size()
                || IntStream.range(1, steps.length).anyMatch(row -> steps[row] < steps[row - 1])) {
            throw new InputException("a series needs ascending times, with a value and a trend for each");
        }
    }

    /** How many of some ascending steps lie at or before one. */
    public static int until(double[] steps, double step) {
        int low = 0;
        for (int high = steps.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if (steps[middle] <= step) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The step of the latest row. */
    public double origin() {
        return steps[steps.length - 1];
    }

    /** A forecast after the latest row. Between rows the trend runs straight, and before the first it is level. */
    double at(Blend blend, double step) {
        int next = until(steps, step);
        if (next == steps.length) {
            return blend.forecast(states, origin(), step);
        }
        int before = Math.max(next - 1, 0);
        double way = next == 0 ? 0 : (step - steps[before]) / (steps[next] - steps[before]);
        return blend.value(states, step, i -> (1 - way) * trends.get(before, i) + way * trends.get(next, i));
    }

    /** The latest value that was known at an origin, or else the first. */
    public double lastValue(double origin) {
        return values[Math.max(until(steps, origin) - 1, 0)];
    }

    /** The latest value known at an origin that lies a whole number of periods before a step, or else the last one. */
    public double lastSeason(double origin, double step, double period) {
        double first = Math.max(Math.ceil((step - origin - 0.5) / period), 1);
        for (int more = 0; more < SEASONS_BACK; more++) {
            double then = step - (first + more) * period;
            int row = until(steps, Math.min(then + 0.5, origin)) - 1;
            if (row >= 0 && steps[row] >= then - 0.5) {
                return values[row];
            }
        }
        return lastValue(origin);
    }
}
