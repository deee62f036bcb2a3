package dev.mercer.model;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.model.Uncertainty.Intervals;
import dev.mercer.model.Uncertainty.LabelSets;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import java.util.Arrays;
import java.util.Objects;

/**
 * A predictor's outputs read as numbers with intervals, or as class codes with probabilities and sets. The conformal
 * score and the sets that it defines stand side by side here, since the guarantee needs them to agree.
 */
final class Answers {
    /** Keeps a row whose score equals the threshold covered, whichever way the products round. */
    private static final double ROUNDING = 1 + 1e-14;

    private final Target target;
    private final Uncertainty uncertainty;
    private final double[] values;

    /** Each row's spread, or its probabilities. */
    private final Matrix doubts;

    private Answers(Target target, Uncertainty uncertainty, double[] values, Matrix doubts) {
        this.target = target;
        this.uncertainty = uncertainty;
        this.values = values;
        this.doubts = doubts;
    }

    static Answers of(Target target, Uncertainty uncertainty, Points points, Matrix outputs) {
        double[] values = target.answers(outputs);
        Matrix doubts;
        if (uncertainty instanceof Intervals intervals) {
            doubts = new Matrix(values.length, 1, intervals.spread().of(points, values));
        } else if (uncertainty instanceof LabelSets sets) {
            doubts = sets.calibration().probabilities(outputs);
        } else {
            doubts = new Matrix(values.length, outputs.columns());
            Arrays.fill(doubts.data(), 1.0 / outputs.columns());
        }
        return new Answers(target, uncertainty, values, doubts);
    }

    /** The same answers under other thresholds. */
    Answers with(Uncertainty thresholds) {
        return new Answers(target, thresholds, values, doubts);
    }

    Answers select(int[] rows) {
        return new Answers(target, uncertainty, Indices.select(values, rows), doubts.select(rows));
    }

    Target target() {
        return target;
    }

    Uncertainty uncertainty() {
        return uncertainty;
    }

    boolean classes() {
        return target.classes().isPresent();
    }

    int rows() {
        return values.length;
    }

    double value(int row) {
        return values[row];
    }

    /** Not a copy. */
    double[] values() {
        return values;
    }

    /** The answers as quantities that can be averaged: the numbers, or the probabilities. Not a copy. */
    Matrix summary() {
        return classes() ? doubts : new Matrix(values.length, 1, values);
    }

    double probability(int row, int code) {
        return doubts.get(row, Objects.checkIndex(code, doubts.columns()));
    }

    double lower(int row) {
        return target.clip(values[row] - halfWidth(row));
    }

    double upper(int row) {
        return target.clip(values[row] + halfWidth(row));
    }

    private double halfWidth(int row) {
        return uncertainty instanceof Intervals intervals
                ? intervals.threshold() * doubts.get(row, 0) * ROUNDING
                : Double.POSITIVE_INFINITY;
    }

    /** How badly {@code actual} conforms to the row's answer: infinitely, if no threshold could cover it. */
    double score(int row, double actual) {
        double score;
        if (!classes()) {
            score = Math.abs(actual - values[row]) / doubts.get(row, 0);
        } else if (actual < 0) {
            score = Double.POSITIVE_INFINITY;
        } else {
            score = actual == values[row] ? 0 : 1 - probability(row, (int) actual);
        }
        return Double.isNaN(score) ? Double.POSITIVE_INFINITY : score;
    }

    boolean covers(int row, double actual) {
        if (!classes()) {
            return lower(row) <= actual && actual <= upper(row);
        }
        return actual >= 0
                && (!(uncertainty instanceof LabelSets sets)
                        || score(row, actual) <= sets.thresholds().get((int) actual));
    }

    /** Half the interval's length, or the number of labels in the set. */
    double size(int row) {
        if (!classes()) {
            return (upper(row) - lower(row)) / 2;
        }
        int size = 0;
        for (int code = 0; code < doubts.columns(); code++) {
            size += covers(row, code) ? 1 : 0;
        }
        return size;
    }
}
