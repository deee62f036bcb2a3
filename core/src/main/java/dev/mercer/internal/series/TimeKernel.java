package dev.mercer.internal.series;

import dev.mercer.numeric.InputException;

/**
 * A sum of kernels in time, each of which has a state of fixed size. Variances are relative: those of the noise and of
 * one step of the level add up to 1, and each series has its own scale. Times are in steps.
 *
 * @param level the variance of one step of a Brownian level; the noise has the rest
 * @param drift the variance of a lasting slope at the first row: a linear kernel
 * @param curve the variance of that slope's steady growth: a quadratic kernel
 * @param slope the variance of a passing slope: an integrated Ornstein–Uhlenbeck kernel
 * @param damping the time in which that slope falls to 1/e of itself
 * @param memory the variance of departures from the trend that fade: a Matérn kernel of order ½
 * @param fading the time in which they fall to 1/e
 * @param season the variance of the amplitudes of a season's first wave: a periodic kernel
 * @param change the share of that variance by which the amplitudes wander in one period
 */
public record TimeKernel(
        double level,
        double drift,
        double curve,
        double slope,
        double damping,
        double memory,
        double fading,
        double season,
        double change) {
    public TimeKernel {
        if (!(damping > 0 && fading > 0)) {
            throw new InputException("a kernel in time needs positive times of damping and fading");
        }
    }

    public double noise() {
        return 1 - level;
    }

    /** The share of the slope that is left after some steps. */
    public double slopeLeft(double steps) {
        return StrictMath.exp(-steps / damping);
    }

    /** How far a slope of 1 moves the level in some steps. */
    public double slopeRun(double steps) {
        return -damping * StrictMath.expm1(-steps / damping);
    }

    /** The share of a departure that is left after some steps. */
    public double memoryLeft(double steps) {
        return StrictMath.exp(-steps / fading);
    }
}
