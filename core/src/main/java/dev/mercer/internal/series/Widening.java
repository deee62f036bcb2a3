package dev.mercer.internal.series;

import dev.mercer.internal.loops.Matrices;
import dev.mercer.numeric.InputException;

/**
 * The deviation of one series' forecasts: a fixed part, and one of their logarithm. Each is given at 1,
 * 2, 4, 8… steps ahead.
 *
 * @param first the step of the series' earliest row
 * @param origin that of its latest
 */
@SuppressWarnings("ArrayRecordComponent")
public record Widening(double first, double origin, double[] fixed, double[] relative) {
    public static final int HORIZONS = 13;

    /** An error in a logarithm is larger upwards. The two sides' scales have that right at so many deviations. */
    private static final double SKEWED_AT = 1.75;

    private static final double LARGEST_LOGARITHM = 20;

    public Widening {
        if (fixed.length != HORIZONS || relative.length != HORIZONS) {
            throw new InputException("a forecast's spread needs " + HORIZONS + " horizons");
        }
    }

    /**
     * The scale of a forecast's errors on one side: −1 for below, and 1 for above. Among the series' rows it is that of
     * one step ahead.
     */
    public double scale(double step, double forecast, int side) {
        double ahead = Math.max(Math.max(step - origin, first - step), 1);
        double logarithm = Math.min(side * SKEWED_AT * at(relative, ahead), LARGEST_LOGARITHM);
        return at(fixed, ahead) + Math.abs(forecast * StrictMath.expm1(logarithm)) / SKEWED_AT;
    }

    /** With a further error of this deviation, at every horizon. */
    public Widening plus(double deviation) {
        return new Widening(first, origin, Matrices.map(fixed, own -> Math.hypot(own, deviation)), relative);
    }

    /** Between horizons the variance grows in a straight line, and past the last one the deviation does. */
    private static double at(double[] deviations, double ahead) {
        int below = Math.min(Math.getExponent(ahead), HORIZONS - 2);
        double way = Math.scalb(ahead, -below) - 1;
        double low = deviations[below];
        double high = deviations[below + 1];
        return way > 1 ? low + way * Math.max(high - low, 0) : Math.sqrt((1 - way) * low * low + way * high * high);
    }
}
