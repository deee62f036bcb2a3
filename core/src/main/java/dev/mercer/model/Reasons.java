package dev.mercer.model;

import dev.mercer.internal.encoding.Encoded;
import dev.mercer.internal.explain.Background;
import dev.mercer.internal.explain.Input;
import dev.mercer.internal.explain.Shapley;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.internal.scoring.Pipeline;
import dev.mercer.internal.uncertainty.Answers;
import dev.mercer.internal.uncertainty.Uncertainty;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import dev.mercer.table.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Each column's part in each of some predictions. A row's parts add up to its prediction less the baseline, which is the mean
 * prediction for a few typical training rows. They are Shapley values: exact for up to five columns, and sampled for more.
 * They describe the model, not what causes what.
 *
 * <p>For classes, the prediction is the probability of the class of interest or, if there is none, of the predicted one.
 */
public final class Reasons {
    private static final int MOST_COLUMNS = 10_000;

    private final Model model;
    private final Table rows;
    private final List<Input> inputs;
    private final Predictions predictions;
    private final Matrix answers;
    private final int[] outputs;
    private final double[] baselines;
    private final Matrix parts;

    /** One column's part in one prediction, with the row's {@code value} there, which is empty if it is missing. */
    public record Reason(String column, String value, double part) {}

    Reasons(Model model, Table rows, Workers workers) {
        Pipeline pipeline = model.contents().pipeline();
        this.model = model;
        this.rows = rows;
        inputs = Input.of(model.encoder());
        if (inputs.size() > MOST_COLUMNS) {
            throw new InputException("the model reads " + inputs.size()
                    + " features, and reasons are given for at most " + MOST_COLUMNS);
        } else if (model.task() == Task.CLASSIFICATION && model.uncertainty() instanceof Uncertainty.Unknown) {
            throw new InputException("another tool fitted this classifier, so it has no probabilities to explain");
        }
        Encoded encoded = model.encoder().inspect(rows, workers);
        Points points = encoded.points();
        Answers given = pipeline.answer(points, workers);
        OptionalInt positive = model.contents().positive();
        predictions = new Predictions(given, encoded);
        answers = given.summary();
        outputs = new int[rows.rows()];
        Arrays.setAll(outputs, row -> model.task() == Task.REGRESSION ? 0 : positive.orElse((int) given.values()[row]));
        Points background = model.contents().explanation().background().orElseGet(() -> {
            int[] some = Splitter.sample(points.rows(), Background.SAMPLE_ROWS, Purpose.unseeded());
            return Background.of(points.select(some), given.select(some).figures(positive));
        });
        Shapley shapley = new Shapley(pipeline, inputs, background, workers);
        baselines = shapley.baselines();
        parts = shapley.parts(points, answers, outputs);
    }

    public int rows() {
        return outputs.length;
    }

    /** The predictions that are explained, in full. */
    public Predictions predictions() {
        return predictions;
    }

    /** The model's inputs, or the features of its sparse block. */
    public List<String> columns() {
        return inputs.stream().map(input -> input.name(model.encoder())).toList();
    }

    /** The class whose probability is explained; empty for regression. */
    public Optional<String> label(int row) {
        return model.task() == Task.REGRESSION
                ? Optional.empty()
                : Optional.of(model.labels().get(outputs[row]));
    }

    public double prediction(int row) {
        return answers.get(row, outputs[row]);
    }

    public double baseline(int row) {
        return baselines[outputs[row]];
    }

    /** The row's parts, in the order of {@link #columns}. */
    public double[] parts(int row) {
        return parts.row(row);
    }

    /** The row's largest parts, in either direction, the largest first. A column with no part is not among them. */
    public List<Reason> top(int row, int count) {
        return Arrays.stream(Indices.sortedBy(inputs.size(), column -> -Math.abs(parts.get(row, column))))
                .filter(column -> parts.get(row, column) != 0)
                .limit(count)
                .mapToObj(column -> new Reason(
                        inputs.get(column).name(model.encoder()),
                        inputs.get(column).text(model.encoder(), rows, row),
                        parts.get(row, column)))
                .toList();
    }

    /** What a reader of the parts should know. */
    public List<String> notes() {
        return model.contents().explanation().background().isPresent()
                ? List.of()
                : List.of(
                        "This model keeps no typical training rows, so the baseline is that of the rows explained together; fit it again for a fixed one.");
    }
}
