package dev.mercer.cli.print;

import dev.mercer.certificate.Measure;

/** Errors in the manner of their measure: a rate as a percentage, an RMSE as a number. */
public final class ErrorFigures {
    private ErrorFigures() {}

    public static String of(Measure measure, double error) {
        return measure instanceof Measure.ErrorRate ? Figures.percent(error) : Figures.of(error);
    }

    public static String atMost(Measure measure, double error) {
        return measure instanceof Measure.ErrorRate ? Figures.percentAtMost(error) : Figures.atMost(error);
    }

    public static String atLeast(Measure measure, double error) {
        return measure instanceof Measure.ErrorRate ? Figures.percentAtLeast(error) : Figures.atLeast(error);
    }

    /** Adds the keys {@code metric} and {@code cap}, and {@code range} if there is one. */
    public static Json describe(Measure measure, Json json) {
        json.put("metric", measure.key())
                .put("cap", measure instanceof Measure.CappedRmse capped ? capped.cap() : Double.NaN);
        return measure instanceof Measure.RangedRmse range
                ? json.put("range", new double[] {range.low(), range.high()})
                : json;
    }

    /** Such as "the error rate" or "RMSE with errors capped at 15.2". */
    public static String name(Measure measure) {
        if (measure instanceof Measure.CappedRmse capped) {
            return "RMSE with errors capped at " + Figures.of(capped.cap(), 4);
        }
        if (measure instanceof Measure.Brier || measure instanceof Measure.Auc) {
            return measure instanceof Measure.Auc ? "AUC" : "the Brier score";
        }
        return measure instanceof Measure.ErrorRate ? "the error rate" : "RMSE";
    }
}
