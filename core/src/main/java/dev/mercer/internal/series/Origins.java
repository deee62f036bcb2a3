package dev.mercer.internal.series;

import dev.mercer.numeric.Points;

/**
 * Some forecasts: of which series, from when and for when. The arrays run in step, and times are in steps.
 *
 * @param series each one's code, which is negative for a new one
 */
@SuppressWarnings("ArrayRecordComponent")
public record Origins(int[] series, double[] origins, double[] steps) {
    /** Those that a model makes for some rows. A row among its own is taken as forecast from the step before. */
    public static Origins of(Forecaster forecaster, Points points) {
        Origins all = new Origins(new int[points.rows()], new double[points.rows()], new double[points.rows()]);
        for (int row = 0; row < points.rows(); row++) {
            all.series[row] = Forecaster.series(points, row, forecaster.tracks().size());
            all.steps[row] = Forecaster.step(forecaster.timeline(), points, row);
            double latest = forecaster.track(all.series[row]).origin();
            all.origins[row] = all.steps[row] > latest ? latest : all.steps[row] - 1;
        }
        return all;
    }

    public int size() {
        return steps.length;
    }

    /** How many steps ahead one of them looks. */
    public double ahead(int forecast) {
        return steps[forecast] - origins[forecast];
    }
}
