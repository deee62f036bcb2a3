package dev.mercer.model;

import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Measure;
import dev.mercer.certificate.Outcomes;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Sampling;
import dev.mercer.internal.sampling.Units;
import dev.mercer.model.Assessment.CoverageClaim;

/** A model's answers on labelled rows, beside the truth. */
@SuppressWarnings("ArrayRecordComponent")
record Scored(Answers answers, double[] actual, Units units) {
    Scored(Answers answers, double[] actual, Sampling sampling) {
        this(answers, actual, unitsOf(sampling));
    }

    static Units unitsOf(Sampling sampling) {
        int[] groups = new int[sampling.rows()];
        for (int row = 0; row < groups.length; row++) {
            groups[row] = sampling.group(row);
        }
        return sampling.grouped() ? Units.ofGroups(groups) : Units.ofRows(groups.length);
    }

    int rows() {
        return actual.length;
    }

    Scored with(Uncertainty thresholds) {
        return new Scored(answers.with(thresholds), actual, units);
    }

    Scored select(int[] rows) {
        return new Scored(answers.select(rows), Indices.select(actual, rows), units.select(rows));
    }

    Outcomes outcomes() {
        return new Outcomes(answers.values(), actual, units);
    }

    int[] rowsOfClass(int code) {
        return Indices.where(rows(), row -> actual[row] == code);
    }

    /** The conformal scores of one row from each unit: independent scores. */
    double[] scores(long seed) {
        int[] drawn = units.oneRowEach(seed);
        double[] scores = new double[drawn.length];
        for (int i = 0; i < drawn.length; i++) {
            scores[i] = answers.score(drawn[i], actual[drawn[i]]);
        }
        return scores;
    }

    /** Outcomes that are wrong exactly where the interval or set misses the truth. */
    Outcomes misses() {
        double[] missed = new double[rows()];
        for (int row = 0; row < missed.length; row++) {
            missed[row] = answers.covers(row, actual[row]) ? 0 : 1;
        }
        return new Outcomes(missed, new double[missed.length], units);
    }

    double covered() {
        return 1 - misses().observed(new Measure.ErrorRate());
    }

    CoverageClaim claim(boolean guaranteed, double level, Delta delta, boolean perClass) {
        double[] sizes = new double[rows()];
        for (int row = 0; row < sizes.length; row++) {
            sizes[row] = answers.size(row);
        }
        double sum = 0;
        for (double size : units.means(sizes)) {
            sum += size;
        }
        return new CoverageClaim(guaranteed, level, delta.confidence(), perClass, covered(), sum / units.count());
    }
}
