package dev.mercer.model;

import dev.mercer.internal.encoding.Encoded;
import dev.mercer.internal.encoding.Labels;
import dev.mercer.internal.text.Words;
import dev.mercer.numeric.Points;
import java.util.ArrayList;
import java.util.List;

/** A model's answers for some rows, in their order. It is immutable. */
public final class Predictions {
    private final Answers answers;
    private final Encoded encoded;

    Predictions(Answers answers, Encoded encoded) {
        this.answers = answers;
        this.encoded = encoded;
    }

    public Task task() {
        return answers.target().task();
    }

    public int rows() {
        return answers.rows();
    }

    /** The model's classes, in the order of their codes; empty for regression. */
    public List<String> labels() {
        return answers.target().classes().map(Labels::list).orElse(List.of());
    }

    /** Whether the intervals, sets and probabilities mean anything. They do unless the model came from another tool. */
    public boolean calibrated() {
        return !(answers.uncertainty() instanceof Uncertainty.Unknown);
    }

    /** The predicted number. */
    public double value(int row) {
        require(Task.REGRESSION, "label");
        return answers.value(row);
    }

    /** Every row's predicted number. */
    public double[] values() {
        double[] values = new double[rows()];
        for (int row = 0; row < values.length; row++) {
            values[row] = value(row);
        }
        return values;
    }

    /** The lower end of the interval: −∞ if too few rows were held out to give one. */
    public double lower(int row) {
        require(Task.REGRESSION, "set");
        return answers.lower(row);
    }

    /** The upper end of the interval. */
    public double upper(int row) {
        require(Task.REGRESSION, "set");
        return answers.upper(row);
    }

    /** The predicted label. No label has a larger probability. */
    public String label(int row) {
        return labels().get(code(row));
    }

    /** The predicted label's place in {@link #labels()}. */
    public int code(int row) {
        require(Task.CLASSIFICATION, "value");
        return (int) answers.value(row);
    }

    /** The probability of the label at place {@code code} in {@link #labels()}. */
    public double probability(int row, int code) {
        require(Task.CLASSIFICATION, "value");
        return answers.probability(row, code);
    }

    /** The probabilities of all the labels, in the order of {@link #labels()}. */
    public double[] probabilities(int row) {
        require(Task.CLASSIFICATION, "value");
        return answers.summary().row(row);
    }

    /** Whether the label at place {@code code} is in the row's {@link #set}. */
    public boolean inSet(int row, int code) {
        require(Task.CLASSIFICATION, "lower and upper");
        return answers.covers(row, code);
    }

    /** The labels that are plausible at the model's coverage, in the order of {@link #labels()}. Never empty. */
    public List<String> set(int row) {
        require(Task.CLASSIFICATION, "lower and upper");
        List<String> labels = labels();
        List<String> set = new ArrayList<>();
        for (int code = 0; code < labels.size(); code++) {
            if (inSet(row, code)) {
                set.add(labels.get(code));
            }
        }
        return set;
    }

    /** Whether one of the row's numbers or dates passes the training rows' range by over a quarter of that range. */
    public boolean farOutside(int row) {
        return encoded.far(row);
    }

    /** How many rows are {@link #farOutside}. */
    public int rowsFarOutside() {
        int count = 0;
        for (int row = 0; row < rows(); row++) {
            count += farOutside(row) ? 1 : 0;
        }
        return count;
    }

    /** New categories and newly missing cells. Those of several batches can be added up. */
    public Encoded.Surprises surprises() {
        return encoded.surprises();
    }

    /** A sentence on each thing about these rows that the training rows did not prepare for. */
    public List<String> notes() {
        return notes(surprises(), rowsFarOutside());
    }

    /** The {@link #notes()} for totals over several batches. */
    public static List<String> notes(Encoded.Surprises surprises, long rowsFarOutside) {
        List<String> notes = new ArrayList<>(surprises.notes());
        if (rowsFarOutside > 0) {
            notes.add(Words.rows(rowsFarOutside) + (rowsFarOutside == 1 ? " lies" : " lie")
                    + " far outside the training data, where predictions and their intervals may be poor.");
        }
        return notes;
    }

    Answers answers() {
        return answers;
    }

    Points points() {
        return encoded.points();
    }

    private void require(Task task, String instead) {
        if (task() != task) {
            throw new IllegalStateException("these are predictions for " + task().key() + "; ask for the " + instead);
        }
    }
}
