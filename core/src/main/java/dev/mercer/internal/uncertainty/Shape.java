package dev.mercer.internal.uncertainty;

import dev.mercer.numeric.InputException;
import java.util.Arrays;

/**
 * The quantiles of errors that were divided by their scale: a rising broken line, which runs straight on at both ends. A
 * share τ stands at ln(τ/(1 − τ)), so that the ends are exponential tails.
 */
@SuppressWarnings("ArrayRecordComponent")
public record Shape(double[] logits, double[] errors) {
    /** Every error is its own logit, as in formats before 6. */
    static final Shape PLAIN = new Shape(new double[] {0, 1}, new double[] {0, 1});

    /** For errors in units of their mean size, and too few to show a shape: its 90% interval is that of normal ones. */
    static final Shape EVEN = new Shape(new double[] {0, 1}, new double[] {0, 0.7});

    private static final double STEP = 0.5;

    /** A quantile with fewer errors beyond it is left to the tails. */
    private static final int LEAST_BEYOND = 3;

    /** The least slope, which keeps the line rising through equal errors. */
    private static final double LEAST_SLOPE = 1e-9;

    /** The tails are drawn from the median, to this far beyond the last quantile. */
    private static final double TAIL = 10;

    public Shape {
        boolean valid = logits.length >= 2 && logits.length == errors.length;
        for (int i = 1; valid && i < logits.length; i++) {
            valid = logits[i] > logits[i - 1] && errors[i] > errors[i - 1];
        }
        if (!valid) {
            throw new InputException("quantiles must rise with their shares");
        }
    }

    static Shape of(double[] given) {
        double[] sorted = Arrays.stream(given).filter(Double::isFinite).toArray();
        Arrays.sort(sorted);
        int steps = (int) (Math.log((sorted.length + 1.0) / LEAST_BEYOND - 1) / STEP);
        if (steps < 1) {
            return EVEN;
        }
        double[] logits = new double[2 * steps + 3];
        double[] errors = new double[logits.length];
        for (int i = 1; i < logits.length - 1; i++) {
            logits[i] = (i - 1 - steps) * STEP;
            double place = (sorted.length + 1) / (1 + Math.exp(-logits[i])) - 1;
            int below = (int) place;
            errors[i] = sorted[below] + (place - below) * (sorted[below + 1] - sorted[below]);
        }
        for (int end : new int[] {0, logits.length - 1}) {
            int last = end == 0 ? 1 : end - 1;
            logits[end] = logits[last] + Math.signum(logits[last]) * TAIL;
            errors[end] = errors[last] + (errors[last] - errors[steps + 1]) * TAIL / (steps * STEP);
        }
        for (int i = 1; i < errors.length; i++) {
            errors[i] = Math.max(errors[i], errors[i - 1] + LEAST_SLOPE * Math.max(1, Math.abs(errors[i - 1])));
        }
        return new Shape(logits, errors);
    }

    public static double logit(double share) {
        return Math.log(share / (1 - share));
    }

    public double errorAt(double logit) {
        return along(logits, errors, logit);
    }

    double logitOf(double error) {
        return along(errors, logits, error);
    }

    private static double along(double[] xs, double[] ys, double x) {
        int piece = 0;
        while (piece < xs.length - 2 && x > xs[piece + 1]) {
            piece++;
        }
        return ys[piece] + (x - xs[piece]) / (xs[piece + 1] - xs[piece]) * (ys[piece + 1] - ys[piece]);
    }
}
