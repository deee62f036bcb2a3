package dev.mercer.model;

import dev.mercer.internal.encoding.Encoded;
import dev.mercer.internal.uncertainty.Answers;
import dev.mercer.internal.uncertainty.Uncertainty;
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
        return Task.of(answers.target().kind());
    }

    public int rows() {
        return answers.values().length;
    }

    /** The model's classes, in the order of their codes; empty for regression. */
    public List<String> labels() {
        return answers.target()
                .match(numbers -> List.of(), classes -> classes.labels().list());
    }

    /** Whether the intervals, sets and probabilities mean anything. They do unless the model came from another tool. */
    public boolean calibrated() {
        return !(answers.uncertainty() instanceof Uncertainty.Unknown);
    }

    /** The predicted number. */
    public double value(int row) {
        return numbers("label").values()[row];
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
        return numbers("set").lower(row);
    }

    /** The upper end of the interval. */
    public double upper(int row) {
        return numbers("set").upper(row);
    }

    /** The predicted label. No label has a larger probability. */
    public String label(int row) {
        return labels().get(code(row));
    }

    /** The predicted label's place in {@link #labels()}. */
    public int code(int row) {
        return (int) classes("value").values()[row];
    }

    /** The probability of the label at place {@code code} in {@link #labels()}. */
    public double probability(int row, int code) {
        return classes("value").probability(row, code);
    }

    /** The probabilities of all the labels, in the order of {@link #labels()}. */
    public double[] probabilities(int row) {
        return classes("value").summary().row(row);
    }

    /** Whether the label at place {@code code} is in the row's {@link #set}. */
    public boolean inSet(int row, int code) {
        return classes("lower and upper").covers(row, code);
    }

    /** The labels that are plausible at the model's coverage, in the order of {@link #labels()}. Never empty. */
    public List<String> set(int row) {
        List<String> labels = classes("lower and upper").target().labels().list();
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
        return encoded.rowsFar();
    }

    /** New categories and newly missing cells. Those of several batches can be added up. */
    public Encoded.Surprises surprises() {
        return encoded.surprises();
    }

    /** A sentence on each thing about these rows that the training rows did not prepare for. */
    public List<String> notes() {
        return encoded.notes();
    }

    private Answers.Numbers numbers(String instead) {
        if (answers instanceof Answers.Numbers numbers) {
            return numbers;
        }
        throw askFor(instead);
    }

    private Answers.Labelled classes(String instead) {
        if (answers instanceof Answers.Labelled classes) {
            return classes;
        }
        throw askFor(instead);
    }

    private IllegalStateException askFor(String instead) {
        return new IllegalStateException("these are predictions for " + task().key() + "; ask for the " + instead);
    }
}
