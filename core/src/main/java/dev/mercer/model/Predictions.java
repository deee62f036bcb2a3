package dev.mercer.model;

import dev.mercer.certificate.Coverage;
import dev.mercer.certificate.Decision;
import dev.mercer.internal.encoding.Encoded;
import dev.mercer.internal.uncertainty.Answers;
import dev.mercer.internal.uncertainty.Answers.Labelled;
import dev.mercer.internal.uncertainty.Answers.Numbers;
import dev.mercer.internal.uncertainty.Cutoff;
import dev.mercer.internal.uncertainty.Uncertainty;
import dev.mercer.numeric.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** A model's answers for some rows, in their order. It is immutable. */
public final class Predictions {
    private final Answers answers;
    private final Encoded encoded;

    /** Each share's error is the same for all rows, and a forecast's takes a root search. */
    private final Map<Double, Double> quantileErrors = new ConcurrentHashMap<>();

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
        return as(Numbers.class, "label").values()[row];
    }

    /** Every row's predicted number. */
    public double[] values() {
        return IntStream.range(0, rows()).mapToDouble(this::value).toArray();
    }

    /** The lower end of the interval. If too few rows were held out to give one, it is the target's lower limit or −∞. */
    public double lower(int row) {
        return as(Numbers.class, "set").lower(row);
    }

    /** The upper end of the interval. */
    public double upper(int row) {
        return as(Numbers.class, "set").upper(row);
    }

    /**
     * The number below which the truth lies with about this chance. A row's quantiles never cross. They are estimates: over
     * all rows, about that share of the held-out ones lay below theirs.
     *
     * @throws InputException if the model is from another tool, or from before format 6
     */
    public double quantile(int row, double share) {
        double error = quantileErrors.computeIfAbsent(share, answers.uncertainty()::requireQuantile);
        return as(Numbers.class, "probabilities").at(row, error);
    }

    /**
     * The same predictions, with intervals at another coverage. {@link Model#guaranteesCoverage} says if that is guaranteed.
     *
     * @throws InputException as {@link #quantile} does, and for classes
     */
    public Predictions withCoverage(double coverage) {
        return new Predictions(answers.with(answers.uncertainty().at(new Coverage(coverage))), encoded);
    }

    /** The predicted label. No label has a larger probability. */
    public String label(int row) {
        return labels().get(code(row));
    }

    /** The predicted label's place in {@link #labels()}. */
    public int code(int row) {
        return (int) as(Labelled.class, "value").values()[row];
    }

    /** The probability of the label at place {@code code} in {@link #labels()}. */
    public double probability(int row, int code) {
        return as(Labelled.class, "value").probability(row, code);
    }

    /** The probabilities of all the labels, in the order of {@link #labels()}. */
    public double[] probabilities(int row) {
        return as(Labelled.class, "value").summary().row(row);
    }

    /** Whether the label at place {@code code} is in the row's {@link #set}. */
    public boolean inSet(int row, int code) {
        return as(Labelled.class, "lower and upper").covers(row, code);
    }

    /** The labels that are plausible at the model's coverage, in the order of {@link #labels()}. Never empty. */
    public List<String> set(int row) {
        List<String> labels =
                as(Labelled.class, "lower and upper").target().labels().list();
        List<String> set = new ArrayList<>();
        for (int code = 0; code < labels.size(); code++) {
            if (inSet(row, code)) {
                set.add(labels.get(code));
            }
        }
        return set;
    }

    /** Whether the model has a {@link Decision}, and so flags rows. */
    public boolean decides() {
        return answers.uncertainty().cutoff().isPresent();
    }

    /** Whether the model's {@link Decision} flags the row. */
    public boolean flag(int row) {
        Cutoff cutoff = answers.uncertainty()
                .cutoff()
                .orElseThrow(() -> new IllegalStateException(
                        "the model flags no rows; fit it with a recall, a precision or costs"));
        return cutoff.flags(probability(row, cutoff.positive()));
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

    /** The answers, if they are of this kind; {@code instead} is what a caller should ask of the other. */
    private <A extends Answers> A as(Class<A> kind, String instead) {
        if (!kind.isInstance(answers)) {
            throw new IllegalStateException("these are predictions for " + task().key() + "; ask for the " + instead);
        }
        return kind.cast(answers);
    }
}
