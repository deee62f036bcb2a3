package dev.mercer.model;

import dev.mercer.internal.ranking.Events;
import dev.mercer.internal.ranking.Roc;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Partition;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.internal.uncertainty.Answers;
import dev.mercer.internal.uncertainty.Scored;
import dev.mercer.table.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * What a picture of a model's errors needs. It comes from the held-out rows or, if there were none, from training rows
 * that were each predicted without their own help.
 */
public sealed interface Diagnostics {
    /** For a model from another tool. */
    record None() implements Diagnostics {}

    /**
     * Up to 1,000 rows, drawn at random; the lists run in step.
     *
     * @param input where the model reads one column of numbers or dates, its cells; otherwise empty
     */
    record Scatter(
            List<Double> actual, List<Double> predicted, List<Double> lower, List<Double> upper, List<Double> input)
            implements Diagnostics {
        private static final int MOST_POINTS = 1000;

        public Scatter {
            actual = List.copyOf(actual);
            predicted = List.copyOf(predicted);
            lower = List.copyOf(lower);
            upper = List.copyOf(upper);
            input = List.copyOf(input);
        }

        static Scatter of(Scored scored, Optional<Column> onlyInput, long seed) {
            List<Double> actual = new ArrayList<>();
            List<Double> predicted = new ArrayList<>();
            List<Double> lower = new ArrayList<>();
            List<Double> upper = new ArrayList<>();
            List<Double> input = new ArrayList<>();
            Answers.Numbers answers = (Answers.Numbers) scored.answers();
            for (int row : Splitter.sample(scored.rows(), MOST_POINTS, Purpose.EXPLANATION.random(seed))) {
                actual.add(scored.actual()[row]);
                predicted.add(answers.values()[row]);
                lower.add(answers.lower(row));
                upper.add(answers.upper(row));
                if (onlyInput.orElse(null) instanceof Column.Continuous cells) {
                    input.add(cells.get(row));
                }
            }
            return new Scatter(actual, predicted, lower, upper, input);
        }
    }

    /**
     * Counts over all the scored rows.
     *
     * @param cells the confusion matrix, without its zeros
     * @param reliability the rows in tenths of their predicted label's probability, without the empty tenths
     * @param curve how the class of interest is ranked, if there is one
     */
    record Confusion(List<Cell> cells, List<Bin> reliability, Optional<Curve> curve) implements Diagnostics {
        private static final int BINS = 10;

        public Confusion {
            cells = List.copyOf(cells);
            reliability = List.copyOf(reliability);
        }

        static Confusion of(Scored scored, OptionalInt positive) {
            Answers.Labelled answers = (Answers.Labelled) scored.answers();
            int classes = answers.target().outputs();
            SortedMap<Integer, Integer> pairs = new TreeMap<>();
            int[] rows = new int[BINS];
            double[] promised = new double[BINS];
            double[] right = new double[BINS];
            for (int row = 0; row < scored.rows(); row++) {
                int predicted = (int) answers.values()[row];
                int actual = (int) scored.actual()[row];
                pairs.merge(actual * classes + predicted, 1, Integer::sum);
                double probability = answers.probability(row, predicted);
                int bin = Math.min((int) (probability * BINS), BINS - 1);
                rows[bin]++;
                promised[bin] += probability;
                right[bin] += actual == predicted ? 1 : 0;
            }
            List<Cell> cells = new ArrayList<>();
            pairs.forEach((pair, count) ->
                    cells.add(new Cell(Math.floorDiv(pair, classes), Math.floorMod(pair, classes), count)));
            List<Bin> reliability = new ArrayList<>();
            for (int bin = 0; bin < BINS; bin++) {
                if (rows[bin] > 0) {
                    reliability.add(new Bin(promised[bin] / rows[bin], right[bin] / rows[bin], rows[bin]));
                }
            }
            return new Confusion(
                    cells,
                    reliability,
                    positive.isPresent() ? Curve.of(Events.of(scored, positive.getAsInt())) : Optional.empty());
        }
    }

    /**
     * What ever lower thresholds flag of the class of interest, at up to about 200 of them; the first four lists run in step.
     *
     * @param calibration the rows in tenths by their probability of that class, with the share that have it
     */
    record Curve(
            List<Double> flagged,
            List<Double> recall,
            List<Double> precision,
            List<Double> falsePositiveRate,
            List<Bin> calibration) {
        /** How far the ROC curve runs, along both its axes, from one point to the next. */
        private static final double SPACING = 0.01;

        public Curve {
            flagged = List.copyOf(flagged);
            recall = List.copyOf(recall);
            precision = List.copyOf(precision);
            falsePositiveRate = List.copyOf(falsePositiveRate);
            calibration = List.copyOf(calibration);
        }

        static Optional<Curve> of(Events events) {
            Roc roc = events.roc();
            if (Double.isNaN(roc.auc())) {
                return Optional.empty();
            }
            IntToDoubleFunction stretch =
                    point -> Math.floor((roc.recall(point) + roc.falsePositiveRate(point)) / SPACING);
            int[] points = Indices.where(
                    roc.last() + 1,
                    point -> point > 0
                            && (point == roc.last()
                                    || stretch.applyAsDouble(point) > stretch.applyAsDouble(point - 1)));
            Function<IntToDoubleFunction, List<Double>> along =
                    figure -> Arrays.stream(points).mapToDouble(figure).boxed().toList();
            return Optional.of(new Curve(
                    along.apply(roc::flagged),
                    along.apply(roc::recall),
                    along.apply(roc::precision),
                    along.apply(roc::falsePositiveRate),
                    tenths(events)));
        }

        private static List<Bin> tenths(Events events) {
            int[] ranks = Indices.ranks(events.scores());
            Partition tenths = Partition.of(Arrays.stream(ranks)
                    .map(rank -> (int) ((long) Confusion.BINS * rank / ranks.length))
                    .toArray());
            double[] promised = tenths.means(events.scores());
            double[] happened = tenths.means(events.happened());
            return IntStream.range(0, tenths.count())
                    .mapToObj(tenth -> new Bin(promised[tenth], happened[tenth], tenths.size(tenth)))
                    .toList();
        }
    }

    /** The rows of one true and one predicted class, by their codes; {@code actual} is −1 for a label not in training. */
    record Cell(int actual, int predicted, int rows) {}

    /** Rows that gave a label this mean {@code probability}, and the share of them that had it. */
    record Bin(double probability, double accuracy, int rows) {}
}
