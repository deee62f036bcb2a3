package dev.mercer.internal.search.series;

import dev.mercer.internal.sampling.Indices;
import java.util.Arrays;
import java.util.List;

/** How far the changes of some series stand out at each frequency from those at the frequencies around it. */
final class Periodogram {
    private static final int MOST_STEPS = 1 << 17;
    private static final int MOST_SERIES = 32;

    /** Zeros make the transform this many times as long, so that it is known between the Fourier frequencies. */
    private static final int PADDING = 4;

    /** The background is the median over between these numbers of Fourier frequencies on each side. */
    private static final int LEAST_NEIGHBOURS = 10;

    private static final int MOST_NEIGHBOURS = 100;

    /** A change counts as at most this many times the usual one, lest one outlier fill every frequency. */
    private static final double LARGEST_CHANGE = 4;

    /** The series of a panel move together, so they count as no more than this many. */
    private static final int MOST_INDEPENDENT = 3;

    /** The background is an estimate, so the evidence grows as with Student's t of about these degrees of freedom. */
    private static final double DEGREES = 8;

    private final int span;
    private final int series;
    private final double[] ratios;

    /** Of the longest series, and their latest rows. */
    Periodogram(List<History> all) {
        int[] longest = Indices.sortedBy(all.size(), i -> -all.get(i).size());
        double[] first = all.get(longest[0]).steps();
        span = (int) Math.max(Math.min(Math.rint(first[first.length - 1] - first[0]), MOST_STEPS), 2);
        series = Math.min(Math.min(all.size(), MOST_SERIES), MOST_STEPS / span);
        double[] power = new double[Integer.highestOneBit(PADDING * span - 1) + 1];
        for (int i = 0; i < series; i++) {
            double[] real = changes(all.get(longest[i]), 2 * (power.length - 1));
            double[] imaginary = new double[real.length];
            transform(real, imaginary);
            for (int k = 0; k < power.length; k++) {
                power[k] += real[k] * real[k] + imaginary[k] * imaginary[k];
            }
        }
        ratios = overBackground(power);
    }

    /** The changes from row to row, standardised, each at its step before the latest. */
    private double[] changes(History history, int length) {
        double[] values = history.values();
        int count = values.length - 1;
        double mean = (values[count] - values[0]) / Math.max(count, 1);
        double squares = 0;
        for (int row = 1; row <= count; row++) {
            squares += Math.pow(values[row] - values[row - 1] - mean, 2);
        }
        double[] changes = new double[length];
        for (int row = 1; row <= count && squares > 0; row++) {
            long age = Math.round(history.steps()[count] - history.steps()[row]);
            double change = (values[row] - values[row - 1] - mean) / Math.sqrt(squares / count);
            if (age < span) {
                changes[(int) age] += Math.max(-LARGEST_CHANGE, Math.min(LARGEST_CHANGE, change));
            }
        }
        return changes;
    }

    /** The fast Fourier transform in place, of a power of two. */
    private static void transform(double[] real, double[] imaginary) {
        int length = real.length;
        for (int i = 0; i < length; i++) {
            int mirrored = Integer.reverse(i) >>> (Integer.numberOfLeadingZeros(length) + 1);
            if (i < mirrored) {
                double kept = real[i];
                real[i] = real[mirrored];
                real[mirrored] = kept;
            }
        }
        for (int half = 1; half < length; half *= 2) {
            double cosine = StrictMath.cos(Math.PI / half);
            double sine = StrictMath.sin(Math.PI / half);
            for (int start = 0; start < length; start += 2 * half) {
                butterflies(real, imaginary, start, half, cosine, sine);
            }
        }
    }

    private static void butterflies(
            double[] real, double[] imaginary, int start, int half, double stepCosine, double stepSine) {
        double cosine = 1;
        double sine = 0;
        for (int i = start; i < start + half; i++) {
            double a = real[i + half] * cosine - imaginary[i + half] * sine;
            double b = real[i + half] * sine + imaginary[i + half] * cosine;
            real[i + half] = real[i] - a;
            imaginary[i + half] = imaginary[i] - b;
            real[i] += a;
            imaginary[i] += b;
            double turned = cosine * stepCosine - sine * stepSine;
            sine = sine * stepCosine + cosine * stepSine;
            cosine = turned;
        }
    }

    private double[] overBackground(double[] power) {
        double perFourier = 2.0 * (power.length - 1) / span;
        // Of a mean of so many exponential variables, each of mean 1.
        double median = 1 - 1 / (3.0 * series) + 0.02 / series / series;
        double[] over = new double[power.length];
        for (int from = 0, to; from < power.length; from = to) {
            int reach =
                    (int) Math.max(LEAST_NEIGHBOURS * perFourier, Math.min(from / 3.0, MOST_NEIGHBOURS * perFourier));
            to = Math.min(from + reach / 2, power.length);
            double[] around = Arrays.copyOfRange(power, Math.max(from - reach, 0), Math.min(to + reach, power.length));
            Arrays.sort(around);
            double background = around[around.length / 2] / median;
            for (int k = from; k < to && background > 0; k++) {
                over[k] = power[k] / background;
            }
        }
        return over;
    }

    /** The steps that it rests on. Frequencies closer than one turn in these cannot be told apart. */
    int span() {
        return span;
    }

    /** About the logarithm of the likelihood ratio, for a wave of so many turns a step against none. */
    double evidence(double frequency) {
        double ratio = ratios[(int) Math.round(Math.min(frequency, 0.5) * 2 * (ratios.length - 1))];
        double plain = ratio > 1 ? Math.min(series, MOST_INDEPENDENT) * (ratio - 1 - Math.log(ratio)) : 0;
        return DEGREES * Math.log1p(plain / DEGREES);
    }

    /** The frequencies of the highest peaks, highest first. */
    double[] peaks(int count) {
        int[] tops = Indices.where(
                ratios.length - 1,
                k -> k > 0 && ratios[k] > LARGEST_CHANGE && ratios[k] > ratios[k - 1] && ratios[k] >= ratios[k + 1]);
        return Arrays.stream(Indices.sortedBy(tops.length, i -> -ratios[tops[i]]))
                .limit(count)
                .mapToDouble(i -> summit(tops[i]) / (2 * (ratios.length - 1)))
                .toArray();
    }

    /** The top of the parabola through a peak and its neighbours. */
    private double summit(int k) {
        return k + (ratios[k - 1] - ratios[k + 1]) / (2 * (ratios[k - 1] - 2 * ratios[k] + ratios[k + 1]));
    }
}
