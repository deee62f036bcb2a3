package dev.mercer.internal.explain;

import dev.mercer.internal.encoding.Encoding;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.scoring.Pipeline;
import dev.mercer.internal.uncertainty.Answers;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import dev.mercer.table.Column;
import dev.mercer.table.ColumnType;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.DoubleUnaryOperator;

/**
 * Measures how much each column matters, and how the prediction moves with it, on a sample of training rows, within a
 * fixed number of predictions.
 */
public final class Explainer {
    /** The rows that it wants, in random order. */
    public static final int SAMPLE_ROWS = 256;

    private static final int MOST_INPUTS = 100;
    private static final int LEAST_ROWS_EACH = 24;
    private static final int LEAST_PROBES = 1500;
    private static final int TRAINING_ROWS_PER_PROBE = 16;

    private static final int EFFECT_VALUES = 12;
    private static final int EFFECT_ROWS = 16;

    /** A curve leaves out this share of the values at each end, where one outlier would flatten the rest. */
    private static final double TAIL = 0.02;

    private final Pipeline pipeline;
    private final Table table;
    private final Points sample;
    private final Workers workers;

    /** How far the predictions move when one input's cells are exchanged between rows. */
    public record Movement(Input input, double meanSquare) {}

    /** The mean prediction, or the mean probability of one label, at each of an input's values or categories. */
    public record Curve(
            ColumnType type,
            List<Double> values,
            List<String> categories,
            List<Double> predictions,
            Optional<String> label) {}

    public Explainer(Pipeline pipeline, Table table, Workers workers) {
        this.pipeline = pipeline;
        this.table = table;
        this.sample = pipeline.encoder().encode(table);
        this.workers = workers;
    }

    /** Every input, or the likeliest of many, with the one that moves the predictions most first. */
    public List<Movement> movements(long trainingRows) {
        long budget = LEAST_PROBES + trainingRows / TRAINING_ROWS_PER_PROBE;
        Answers before = pipeline.answer(sample, workers);
        List<Input> inputs = Input.of(pipeline.encoder());
        inputs = inputs.size() > MOST_INPUTS ? likeliest(inputs, before) : inputs;
        int rows = (int) Math.min(sample.rows(), Math.max(budget / inputs.size(), LEAST_ROWS_EACH));
        List<Probe> probes = new ArrayList<>();
        for (Input input : inputs) {
            for (int row = 0; row < rows; row++) {
                probes.add(new Probe(row, (row + 1) % sample.rows(), List.of(input)));
            }
        }
        Matrix after = Probe.ask(pipeline, sample, sample, probes, workers);
        Matrix unchanged = before.summary();
        List<Movement> movements = new ArrayList<>();
        for (Input input : inputs) {
            double squares = 0;
            for (int cell = 0, cells = rows * after.columns(); cell < cells; cell++) {
                double moved = after.data()[movements.size() * cells + cell]
                        - unchanged.data()[cell];
                squares += moved * moved;
            }
            movements.add(new Movement(input, squares / rows));
        }
        movements.sort(Comparator.comparingDouble(movement -> -movement.meanSquare));
        return movements;
    }

    /** In a wide table: the text columns, and then those whose mean differs most between unlike predictions. */
    private List<Input> likeliest(List<Input> inputs, Answers answers) {
        double[] sorted = answers.values().clone();
        Arrays.sort(sorted);
        double median = sorted[sorted.length / 2];
        DoubleUnaryOperator kindOf =
                pipeline.target().match(numbers -> value -> value < median ? 0 : 1, classes -> code -> code);
        double[] totals = new double[sample.columns()];
        double[] squares = new double[totals.length];
        double[] between = new double[totals.length];
        for (int kind = 0; kind < Math.max(pipeline.target().outputs(), 2); kind++) {
            int wanted = kind;
            int[] rows = Indices.where(sample.rows(), row -> wanted == kindOf.applyAsDouble(answers.values()[row]));
            double[] sums = new double[rows.length == 0 ? 0 : totals.length];
            for (int row : rows) {
                double[] cells = sample.row(row);
                for (int column = 0; column < cells.length; column++) {
                    sums[column] += cells[column];
                    squares[column] += cells[column] * cells[column];
                }
            }
            for (int column = 0; column < sums.length; column++) {
                totals[column] += sums[column];
                between[column] += sums[column] * sums[column] / rows.length;
            }
        }
        double[] explained = new double[totals.length];
        for (int column = 0; column < totals.length; column++) {
            double common = totals[column] * totals[column] / sample.rows();
            double ratio = squares[column] > common ? (between[column] - common) / (squares[column] - common) : 0;
            boolean text = pipeline.encoder().encoding(column) instanceof Encoding.Text;
            explained[column] = text || sample.categories(column) > 0 ? 1 : ratio;
        }
        inputs.sort(Comparator.comparingDouble(input -> -explained[input.from()]));
        return inputs.subList(0, MOST_INPUTS);
    }

    /** For classes it is of the {@code positive} one, or else of the one that moves most. */
    public Curve curve(Input input, OptionalInt positive) {
        Column cells = input.cells(pipeline.encoder(), table, sample);
        int[] donors = cells instanceof TextColumn text ? commonest(text) : quantiles((Column.Continuous) cells);
        int rows = Math.min(EFFECT_ROWS, sample.rows());
        List<Probe> probes = new ArrayList<>();
        for (int i = 0; i < donors.length * rows; i++) {
            probes.add(new Probe(i % rows, donors[i / rows], List.of(input)));
        }
        Matrix answers = Probe.ask(pipeline, sample, sample, probes, workers);
        Matrix means = new Matrix(donors.length, answers.columns());
        for (int cell = 0; cell < answers.data().length; cell++) {
            means.data()[cell / answers.columns() / rows * answers.columns() + cell % answers.columns()] +=
                    answers.data()[cell] / rows;
        }
        int output = positive.orElseGet(() -> liveliest(means));
        List<Double> values = new ArrayList<>();
        List<String> categories = new ArrayList<>();
        List<Double> predictions = new ArrayList<>();
        for (int i = 0; i < donors.length; i++) {
            if (cells instanceof Column.Continuous numbers) {
                values.add(numbers.get(donors[i]));
            } else {
                categories.add(cells.text(donors[i]));
            }
            predictions.add(means.get(i, output));
        }
        Optional<String> label = pipeline.target()
                .match(
                        numbers -> Optional.empty(),
                        classes -> Optional.of(classes.labels().get(output)));
        return new Curve(cells.type(), values, categories, predictions, label);
    }

    /** The output whose means have the widest range. */
    private static int liveliest(Matrix means) {
        int best = 0;
        double widest = 0;
        for (int output = 0; output < means.columns() && means.rows() > 0; output++) {
            double[] sorted = means.column(output);
            Arrays.sort(sorted);
            if (sorted[sorted.length - 1] - sorted[0] > widest) {
                widest = sorted[sorted.length - 1] - sorted[0];
                best = output;
            }
        }
        return best;
    }

    /** Rows with different values, evenly spaced in rank from about the 2nd percentile to the 98th. */
    private static int[] quantiles(Column.Continuous cells) {
        int[] present = Indices.where(cells.rows(), row -> !cells.missing(row));
        double[] values = Indices.select(cells.values(), present);
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        int[] rows = new int[EFFECT_VALUES];
        int count = 0;
        for (int i = 0; i < EFFECT_VALUES && sorted.length > 0; i++) {
            double value = sorted[(int) (sorted.length * (TAIL + (1 - 2 * TAIL) * i / (EFFECT_VALUES - 1)))];
            if (count == 0 || value > cells.get(rows[count - 1])) {
                rows[count++] = present[Indices.where(values.length, row -> values[row] == value)[0]];
            }
        }
        return Arrays.copyOf(rows, count);
    }

    /** A row of each of the commonest categories. */
    private static int[] commonest(TextColumn cells) {
        int[] counts = new int[cells.labels().size()];
        List<Integer> rows = new ArrayList<>();
        for (int row = 0; row < cells.rows(); row++) {
            if (!cells.missing(row) && counts[cells.code(row)]++ == 0) {
                rows.add(row);
            }
        }
        rows.sort(Comparator.comparingInt(row -> -counts[cells.code(row)]));
        return rows.stream().limit(EFFECT_VALUES).mapToInt(Integer::intValue).toArray();
    }
}
