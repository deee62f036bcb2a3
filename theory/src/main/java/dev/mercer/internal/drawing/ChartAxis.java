package dev.mercer.internal.drawing;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.DoubleStream;

/**
 * Round values laid between two pixels: the multiples of {@code step} from {@code first} times it to {@code last} times it.
 *
 * @param logarithmic whether they are powers of ten
 */
record ChartAxis(boolean logarithmic, double step, long first, long last, int from, int to) {
    private static final double WIDE_SPREAD = 30;
    private static final int MOST_STEPS = 8;

    /** A larger value is left out, so that no difference overflows. */
    private static final double LARGEST = 1e300;

    static ChartAxis over(double[] values, int from, int to) {
        DoubleSummaryStatistics all = Arrays.stream(values)
                .filter(value -> Math.abs(value) <= LARGEST)
                .summaryStatistics();
        double low = all.getCount() > 0 ? all.getMin() : 0;
        double high = all.getCount() > 0 ? all.getMax() : 1;
        if (low > 0 && high >= WIDE_SPREAD * low) {
            double decades = Math.log10(high) - Math.log10(low);
            return between(true, Math.ceil(decades / MOST_STEPS), Math.log10(low), Math.log10(high), from, to);
        }
        double least = Math.max((high - low) / MOST_STEPS, Math.max(1e-3 * Math.abs(high), 1 / LARGEST));
        double unit = Math.pow(10, Math.floor(Math.log10(least)));
        double step = DoubleStream.of(1, 2, 5)
                        .filter(round -> round * unit >= least)
                        .findFirst()
                        .orElse(10)
                * unit;
        return between(false, low == 0 && high == 0 ? 1 : step, low, high, from, to);
    }

    private static ChartAxis between(boolean logarithmic, double step, double low, double high, int from, int to) {
        long first = (long) Math.floor(low / step + 1e-9);
        return new ChartAxis(
                logarithmic, step, first, Math.max(first + 1, (long) Math.ceil(high / step - 1e-9)), from, to);
    }

    /** NaN for a value that the axis leaves out. */
    double place(double value) {
        return Math.abs(value) <= LARGEST ? at((logarithmic ? Math.log10(value) : value) / step) : Double.NaN;
    }

    /** Each label, with its place. */
    Map<String, Double> ticks() {
        Map<String, Double> ticks = new LinkedHashMap<>();
        for (long tick = first; tick <= last; tick++) {
            BigDecimal value = BigDecimal.valueOf((double) tick * step)
                    .round(new MathContext(6))
                    .stripTrailingZeros();
            String plain = value.toPlainString();
            ticks.put(
                    logarithmic
                            ? "1e" + plain
                            : plain.length() <= 7
                                    ? plain
                                    : value.toString().toLowerCase(Locale.ROOT).replace("+", ""),
                    at((double) tick));
        }
        return ticks;
    }

    private double at(double steps) {
        return from + (to - from) * (steps - (double) first) / (double) (last - first);
    }
}
