package dev.mercer.cli;

import dev.mercer.certificate.Measure;

/** Errors in the manner of their measure: a rate as a percentage, an RMSE as a number. */
final class ErrorFigures {
    private ErrorFigures() {}

    static String of(Measure measure, double error) {
        return measure instanceof Measure.ErrorRate ? Figures.percent(error) : Figures.of(error);
    }

    static String atMost(Measure measure, double error) {
        return measure instanceof Measure.ErrorRate ? Figures.percentAtMost(error) : Figures.atMost(error);
    }

    /** Adds the keys {@code metric} and {@code cap}, and {@code range} if there is one. */
    static Json describe(Measure measure, Json json) {
        json.put("metric", measure.key())
                .put("cap", measure instanceof Measure.CappedRmse capped ? capped.cap() : Double.NaN);
        return measure instanceof Measure.RangedRmse range
                ? json.put("range", new double[] {range.low(), range.high()})
                : json;
    }
}
