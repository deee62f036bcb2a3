package dev.mercer.internal.uncertainty;

import dev.mercer.certificate.Measure;
import dev.mercer.certificate.Outcomes;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Units;
import java.util.Arrays;

/** A model's answers on labelled rows, beside the truth. */
@SuppressWarnings("ArrayRecordComponent")
public record Scored(Answers answers, double[] actual, Units units) {

    public int rows() {
        return actual.length;
    }

    public Scored with(Uncertainty thresholds) {
        return new Scored(answers.with(thresholds), actual, units);
    }

    public Scored select(int[] rows) {
        return new Scored(answers.select(rows), Indices.select(actual, rows), units.select(rows));
    }

    public Outcomes outcomes() {
        return new Outcomes(answers.values(), actual, units);
    }

    public int[] rowsOfClass(int code) {
        return Indices.where(rows(), row -> actual[row] == code);
    }

    /** The conformal scores of one row from each unit: independent scores. */
    double[] scores(long seed) {
        int[] drawn = units.oneRowEach(seed);
        double[] scores = new double[drawn.length];
        for (int i = 0; i < drawn.length; i++) {
            double score = answers.score(drawn[i], actual[drawn[i]]);
            scores[i] = Double.isNaN(score) ? Double.POSITIVE_INFINITY : score;
        }
        return scores;
    }

    /** Outcomes that are wrong exactly where the interval or set misses the truth. */
    public Outcomes misses() {
        double[] missed = new double[rows()];
        Arrays.setAll(missed, row -> answers.covers(row, actual[row]) ? 0 : 1);
        return new Outcomes(missed, new double[missed.length], units);
    }

    public double covered() {
        return 1 - misses().observed(new Measure.ErrorRate());
    }

    /** Half an interval's length, or the number of labels in a set, on average over the units. */
    public double meanSize() {
        double[] sizes = new double[rows()];
        Arrays.setAll(sizes, answers::size);
        double sum = 0;
        for (double size : units.parts().means(sizes)) {
            sum += size;
        }
        return sum / units.count();
    }
}
