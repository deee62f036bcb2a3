package dev.mercer.internal.uncertainty;

import dev.mercer.internal.response.ClassResponse;
import dev.mercer.internal.response.NumericResponse;
import dev.mercer.internal.response.Response;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import java.util.Arrays;
import java.util.Objects;
import java.util.OptionalInt;

/**
 * A predictor's outputs read as numbers with intervals, or as class codes with probabilities and sets. The conformal
 * score and the sets that it defines stand side by side in each case, since the guarantee needs them to agree.
 */
@SuppressWarnings("ArrayRecordComponent")
public sealed interface Answers {
    static Answers of(Response target, Uncertainty uncertainty, Points points, Matrix outputs) {
        return target.match(
                numbers -> Numbers.of(numbers, uncertainty, points, outputs),
                classes -> Labelled.of(classes, uncertainty, outputs));
    }

    Response target();

    Uncertainty uncertainty();

    /** Each row's number or class code. Not a copy. */
    double[] values();

    /** The answers as quantities that can be averaged: the numbers, or the probabilities. Not a copy. */
    Matrix summary();

    /** One figure for each row: the probability of the {@code positive} class if there is one, and else its {@link #values}. */
    default double[] figures(OptionalInt positive) {
        return positive.isPresent() ? summary().column(positive.getAsInt()) : values();
    }

    /** The same answers under other thresholds. */
    Answers with(Uncertainty thresholds);

    Answers select(int[] rows);

    /** How badly {@code actual} conforms to the row's answer. It is infinite or NaN if no threshold could cover it. */
    double score(int row, double actual);

    boolean covers(int row, double actual);

    /** Half the interval's length, or the number of labels in the set. */
    double size(int row);

    /** Numbers, each with the size of error to expect. */
    record Numbers(NumericResponse target, Uncertainty uncertainty, double[] values, double[] spreads)
            implements Answers {
        /** Keeps a row whose score equals the threshold covered, whichever way the products round. */
        private static final double ROUNDING = 1 + 1e-14;

        static Numbers of(NumericResponse target, Uncertainty uncertainty, Points points, Matrix outputs) {
            double[] values = target.answers(outputs);
            Spread spread =
                    uncertainty instanceof Uncertainty.Intervals intervals ? intervals.spread() : Spread.CONSTANT;
            return new Numbers(target, uncertainty, values, spread.of(points, values));
        }

        @Override
        public Matrix summary() {
            return new Matrix(values.length, 1, values);
        }

        @Override
        public Answers with(Uncertainty thresholds) {
            return new Numbers(target, thresholds, values, spreads);
        }

        @Override
        public Answers select(int[] rows) {
            return new Numbers(target, uncertainty, Indices.select(values, rows), Indices.select(spreads, rows));
        }

        public double lower(int row) {
            return target.clip(values[row] - halfWidth(row));
        }

        public double upper(int row) {
            return target.clip(values[row] + halfWidth(row));
        }

        private double halfWidth(int row) {
            return uncertainty.threshold(0) * spreads[row] * ROUNDING;
        }

        @Override
        public double score(int row, double actual) {
            return Math.abs(actual - values[row]) / spreads[row];
        }

        @Override
        public boolean covers(int row, double actual) {
            return lower(row) <= actual && actual <= upper(row);
        }

        @Override
        public double size(int row) {
            return (upper(row) - lower(row)) / 2;
        }
    }

    /** Class codes, with each row's probabilities as the {@code summary}. */
    record Labelled(ClassResponse target, Uncertainty uncertainty, double[] values, Matrix summary) implements Answers {
        static Labelled of(ClassResponse target, Uncertainty uncertainty, Matrix outputs) {
            if (uncertainty instanceof Uncertainty.LabelSets sets) {
                Matrix probabilities = sets.calibration().probabilities(outputs);
                return new Labelled(target, sets, target.answers(outputs), probabilities);
            }
            Matrix even = new Matrix(outputs.rows(), outputs.columns());
            Arrays.fill(even.data(), 1.0 / outputs.columns());
            return new Labelled(target, uncertainty, target.answers(outputs), even);
        }

        @Override
        public Answers with(Uncertainty thresholds) {
            return new Labelled(target, thresholds, values, summary);
        }

        @Override
        public Answers select(int[] rows) {
            return new Labelled(target, uncertainty, Indices.select(values, rows), summary.select(rows));
        }

        public double probability(int row, int code) {
            return summary.get(row, Objects.checkIndex(code, summary.columns()));
        }

        @Override
        public double score(int row, double actual) {
            return actual < 0
                    ? Double.POSITIVE_INFINITY
                    : actual == values[row] ? 0 : 1 - probability(row, (int) actual);
        }

        @Override
        public boolean covers(int row, double actual) {
            double threshold = actual < 0 ? 0 : uncertainty.threshold((int) actual);
            return score(row, actual) <= threshold || threshold == Double.POSITIVE_INFINITY;
        }

        @Override
        public double size(int row) {
            return Indices.count(summary.columns(), code -> covers(row, code));
        }
    }
}
