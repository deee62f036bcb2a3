package dev.mercer.internal.search.boosting;

import dev.mercer.internal.kernel.Feature;
import dev.mercer.internal.trees.Leaves;
import java.util.Arrays;

/**
 * One input of the trees, cut at a few quantiles.
 *
 * @param input its place among those of {@link Leaves}
 * @param codes for each row, the number of thresholds that lie below its value
 */
@SuppressWarnings("ArrayRecordComponent")
record Bins(int input, double[] thresholds, byte[] codes) {
    private static final int SAMPLE_EACH = 32;

    /** Values closer than this share of the range may differ only by rounding, as the sines of dates do. */
    private static final double RESOLUTION = 1e-9;

    /** At most {@code most} bins, cut by the values of the {@code fitted} rows. */
    static Bins of(int input, double[] values, int[] fitted, int most) {
        double[] sorted = new double[Math.min(fitted.length, SAMPLE_EACH * most)];
        for (int i = 0; i < sorted.length; i++) {
            sorted[i] = values[fitted[(int) ((long) i * fitted.length / sorted.length)]];
        }
        Arrays.sort(sorted);
        double[] thresholds = new double[most - 1];
        int count = 0;
        for (int i = 1, from = 0; i < sorted.length && count < thresholds.length; i++) {
            // A value that many rows share gets a bin of its own, and leaves the other bins to the other rows.
            int share = Math.max((sorted.length - from) / (most - count), 1);
            boolean crowd = sorted[Math.min(i + share, sorted.length - 1)] == sorted[i];
            if (sorted[i] - sorted[i - 1] > RESOLUTION * (sorted[sorted.length - 1] - sorted[0])
                    && (i - from >= share || crowd)) {
                thresholds[count++] = sorted[i - 1] / 2 + sorted[i] / 2;
                from = i;
            }
        }
        double[] starts = new double[count + 1];
        for (int t = 0; t < count; t++) {
            starts[t + 1] = Math.nextUp(thresholds[t]);
        }
        int[] places = Feature.Warp.lastAtOrBelow(starts, values);
        byte[] codes = new byte[values.length];
        for (int row = 0; row < codes.length; row++) {
            codes[row] = (byte) places[row];
        }
        return new Bins(input, Arrays.copyOf(thresholds, count), codes);
    }

    int count() {
        return thresholds.length + 1;
    }
}
