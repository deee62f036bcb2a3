package dev.mercer.internal.uncertainty;

import dev.mercer.certificate.Losses;
import dev.mercer.certificate.Measure;
import dev.mercer.certificate.Outcomes;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Units;
import dev.mercer.numeric.Matrix;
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

    /** For classes, each unit's mean {@link Measure.Brier} loss. */
    public Losses brier() {
        Matrix chances = answers.summary();
        double[] losses = new double[rows()];
        for (int row = 0; row < losses.length; row++) {
            double sum = actual[row] < 0 ? 1 : 0;
            for (int code = 0; code < chances.columns(); code++) {
                sum += new Measure.Brier().loss(chances.get(row, code), code == actual[row] ? 1 : 0);
            }
            losses[row] = Math.min(sum / 2, 1);
        }
        return Losses.of(units.parts().means(losses));
    }

    /** For classes, the mean of −ln(the true label's probability), over the rows whose label the model has. */
    public double logLoss() {
        int[] known = Indices.where(rows(), row -> actual[row] >= 0);
        double[] losses = new double[known.length];
        Arrays.setAll(
                losses,
                i -> -Math.log(Math.max(answers.summary().get(known[i], (int) actual[known[i]]), Math.ulp(1.0))));
        return Arrays.stream(units.select(known).parts().means(losses))
                .average()
                .orElse(Double.NaN);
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
