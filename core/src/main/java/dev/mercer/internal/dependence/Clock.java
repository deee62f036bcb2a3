package dev.mercer.internal.dependence;

import dev.mercer.internal.sampling.Partition;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.SplitMix;
import dev.mercer.internal.sampling.Splitter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A column that may be the clock of a {@link Series}. Most are not, and are ruled out without a sort. */
final class Clock {
    /** The share of rows that must have a time of their own, within their unit. */
    static final double MOSTLY_DISTINCT = 0.95;

    /** Steps within this share of the usual one are even, as those of months are. */
    private static final double EVEN_STEP = 0.15;

    private final double[] times;
    private int @Nullable [] ascending;

    Clock(double[] times) {
        this.times = times;
    }

    /** Whether each unit has a time once and, unless they may be {@code uneven}, mostly at even steps. */
    boolean ticksFor(Partition units, boolean uneven) {
        long[] moments = new long[times.length];
        for (int row = 0; row < moments.length; row++) {
            moments[row] = SplitMix.mix(units.part(row)) + Double.doubleToLongBits(times[row] + 0.0);
        }
        int steps = times.length - units.count();
        return CellHashes.repeatAtMost(moments, (int) ((1 - MOSTLY_DISTINCT) * steps)) && (uneven || isEven(units));
    }

    private boolean isEven(Partition units) {
        int[] order = order(units);
        double[] steps = new double[order.length];
        int count = 0;
        for (int i = 1; i < order.length; i++) {
            if (units.part(order[i]) == units.part(order[i - 1])) {
                steps[count++] = times[order[i]] - times[order[i - 1]];
            }
        }
        Arrays.sort(steps, 0, count);
        return steps[3 * count / 5] - steps[count / 10] <= EVEN_STEP * steps[count / 2];
    }

    /** The rows by unit, and then by time. Those of one time are shuffled, so that the file's order has no say. */
    int[] order(Partition units) {
        if (ascending == null) {
            int[] places = Splitter.places(times, Purpose.unseeded());
            ascending = new int[times.length];
            for (int row = 0; row < places.length; row++) {
                ascending[places[row]] = row;
            }
        }
        return Arrays.stream(units.members(ascending))
                .flatMapToInt(Arrays::stream)
                .toArray();
    }
}
