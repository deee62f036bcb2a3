package dev.mercer.certificate;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.numeric.InputException;
import java.util.Arrays;

/** One or more losses in [0, 1], one for each independent unit: a row, or a group of rows. */
public final class Losses {
    private final double[] values;

    private Losses(double[] values) {
        if (values.length == 0) {
            throw new InputException("a bound needs at least one loss");
        }
        for (int i = 0; i < values.length; i++) {
            if (!(values[i] >= 0 && values[i] <= 1)) {
                throw new InputException("loss " + (i + 1) + " must lie in [0, 1], got " + values[i]);
            }
        }
        this.values = values;
    }

    /** A checked copy of {@code values}. */
    public static Losses of(double... values) {
        return new Losses(values.clone());
    }

    public int count() {
        return values.length;
    }

    public double get(int index) {
        return values[index];
    }

    /** The listed losses, in the listed order. */
    public Losses select(int[] chosen) {
        return new Losses(Indices.select(values, chosen));
    }

    /** One less each loss. An upper bound on their mean gives a lower bound on that of these. */
    public Losses complement() {
        return new Losses(Arrays.stream(values).map(value -> 1 - value).toArray());
    }

    public double sum() {
        double sum = 0;
        for (double value : values) {
            sum += value;
        }
        return sum;
    }

    public double mean() {
        return sum() / values.length;
    }

    /** The unbiased sample variance; NaN for a single loss. */
    public double variance() {
        double mean = mean();
        double squares = 0;
        for (double value : values) {
            squares += (value - mean) * (value - mean);
        }
        return squares / (values.length - 1);
    }

    /** The mean of ln(1 − λXᵢ), for λ in (0, 1]. */
    public double meanLogReturn(double lambda) {
        // Gathering 1 − Π(1 − λXᵢ) until it is large saves most of the logarithms and keeps small values exact.
        double sum = 0;
        double lost = 0;
        for (double value : values) {
            double stake = lambda * value;
            if (stake > 0.5) {
                sum += Math.log1p(-stake);
            } else {
                lost += stake * (1 - lost);
                if (lost > 0.5) {
                    sum += Math.log1p(-lost);
                    lost = 0;
                }
            }
        }
        return (sum + Math.log1p(-lost)) / values.length;
    }
}
