package dev.mercer.internal.uncertainty;

import dev.mercer.internal.response.ClassResponse;
import dev.mercer.internal.response.NumericResponse;
import dev.mercer.internal.response.Response;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import java.util.Arrays;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.Function;

/**
 * A predictor's outputs read as numbers with intervals, or as class codes with probabilities and sets. The conformal
 * score and the sets that it defines stand side by side in each case, since the guarantee needs them to agree.
 */
@SuppressWarnings("ArrayRecordComponent")
public sealed interface Answers {
    static Answers of(Response target, Uncertainty uncertainty, Points points, Matrix outputs, Workers workers) {
        return target.match(
                numbers -> Numbers.of(numbers, uncertainty, points, outputs, workers),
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

    /**
     * Numbers, each with the scale of its errors {@code below} and {@code above}. An interval always holds its prediction.
     *
     * @param centres the predictions before the target's {@link Extent} clips them. Errors are measured from these, which
     *     tell a row that is surely at a limit from one that is barely there
     */
    record Numbers(
            NumericResponse target,
            Uncertainty uncertainty,
            double[] values,
            double[] centres,
            double[] below,
            double[] above)
            implements Answers {
        /** Keeps a row whose score equals the threshold covered, whichever way the products round. */
        private static final double ROUNDING = 1e-12;

        static Numbers of(
                NumericResponse target, Uncertainty uncertainty, Points points, Matrix outputs, Workers workers) {
            if (uncertainty instanceof Uncertainty.Ahead ahead) {
                double[] centres = target.answers(outputs);
                return ahead.answers(
                        target,
                        centres,
                        ahead.fan().scales(points, centres, -1),
                        ahead.fan().scales(points, centres, 1));
            }
            return of(
                    target,
                    uncertainty,
                    points,
                    target.answers(outputs),
                    uncertainty.sides().novelty().of(points, workers));
        }

        /** {@code novelty} has each row's factor. */
        static Numbers of(
                NumericResponse target, Uncertainty uncertainty, Points points, double[] centres, double[] novelty) {
            Spread spread =
                    uncertainty instanceof Uncertainty.Intervals intervals ? intervals.spread() : Spread.CONSTANT;
            double[] common = spread.of(points, centres);
            Function<Spread, double[]> scales = side -> Matrix.ofColumn(side.of(points, centres))
                    .scaledRows(common)
                    .scaledRows(novelty)
                    .data();
            Margins margins = uncertainty.sides();
            return new Numbers(
                    target,
                    uncertainty,
                    margins.extent().predicted(centres),
                    centres,
                    scales.apply(margins.below()),
                    scales.apply(margins.above()));
        }

        /** The error, in units of its side's scale, at which intervals end on one side: −1 for below, and 1 for above. */
        public static double end(Uncertainty uncertainty, int side) {
            double reach = side * uncertainty.sides().shape().errorAt(side * uncertainty.threshold(0));
            return side * (reach > 0 ? reach + ROUNDING * (reach + 1) : 0);
        }

        @Override
        public Matrix summary() {
            return new Matrix(values.length, 1, values);
        }

        @Override
        public Numbers with(Uncertainty thresholds) {
            return new Numbers(target, thresholds, values, centres, below, above);
        }

        @Override
        public Answers select(int[] rows) {
            return new Numbers(
                    target,
                    uncertainty,
                    Indices.select(values, rows),
                    Indices.select(centres, rows),
                    Indices.select(below, rows),
                    Indices.select(above, rows));
        }

        public double lower(int row) {
            return Math.min(values[row], at(row, end(uncertainty, -1)));
        }

        public double upper(int row) {
            return Math.max(values[row], at(row, end(uncertainty, 1)));
        }

        /** Where an error in units of its side's scale puts the row. */
        public double at(int row, double scaledError) {
            return uncertainty
                    .sides()
                    .extent()
                    .clip(target.clip(centres[row] + scaledError * (scaledError < 0 ? below : above)[row]));
        }

        private double scaledError(int row, double actual) {
            return (actual - centres[row]) / (actual < centres[row] ? below : above)[row];
        }

        /** Each row's error, in units of its side's scale, as if no limit had cut it short. */
        double[] scaledErrors(double[] actual) {
            double[] errors = new double[actual.length];
            Arrays.setAll(errors, row -> scaledError(row, actual[row]));
            return uncertainty.sides().extent().uncut(errors, actual);
        }

        @Override
        public double score(int row, double actual) {
            if (uncertainty.sides().extent().clip(actual) != actual) {
                return Double.POSITIVE_INFINITY;
            }
            double error = actual == values[row] ? 0 : scaledError(row, actual);
            return Math.max(0, Math.signum(error) * uncertainty.sides().shape().logitOf(error));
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
        public static Labelled of(ClassResponse target, Uncertainty uncertainty, Matrix outputs) {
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
