package dev.mercer.internal.explain;

import dev.mercer.internal.encoding.Encoding;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.internal.scoring.Pipeline;
import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.numbers.combinatorics.BinomialCoefficient;

/**
 * Each input's Shapley value in a row's prediction, where an absent input takes its cell from a background row. That is
 * the mean over the background of one game each, in which the row's cells give way to the background row's. However a
 * game is sampled, its values add up to the difference between the two predictions.
 */
public final class Shapley {
    /** Up to this many inputs, every coalition is asked. */
    private static final int MOST_EXACT = 5;

    /** Up to this many, each order is also walked backwards, which makes it exact for effects of two inputs. */
    private static final int MOST_BOTH_WAYS = 30;

    private final Pipeline pipeline;
    private final List<Input> inputs;
    private final Points background;
    private final Workers workers;
    private final Matrix ofBackground;

    /** For each background row, the order in which inputs give way. It is the same for every row that is explained. */
    private final int[][] orders;

    /** The inputs in which a row and a donor differ, as their places in {@link #inputs}. No other has any part. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Game(int row, int donor, int[] players, int firstProbe) {}

    public Shapley(Pipeline pipeline, List<Input> inputs, Points background, Workers workers) {
        this.pipeline = pipeline;
        this.inputs = inputs;
        this.background = background;
        this.workers = workers;
        List<Probe> asTheyAre = IntStream.range(0, background.rows())
                .mapToObj(row -> new Probe(row, row, List.of()))
                .toList();
        ofBackground = Probe.ask(pipeline, withEmptyText(), background, asTheyAre, workers);
        SplittableRandom random = Purpose.unseeded();
        orders = new int[background.rows()][];
        Arrays.setAll(orders, donor -> Splitter.shuffle(inputs.size(), random));
    }

    private Points withEmptyText() {
        Points points = background;
        for (int column = 0; column < points.columns(); column++) {
            if (pipeline.encoder().encoding(column) instanceof Encoding.Text) {
                points = ((DensePoints) points).withText(column, Collections.nCopies(points.rows(), ""));
            }
        }
        return points;
    }

    /** The background's mean number, or its mean probability of each class. */
    public double[] baselines() {
        return ofBackground.columnMeans(Matrices.filled(background.rows(), 1));
    }

    /** A row of parts for each of {@code rows}, in its own one of the {@code outputs}, of which {@code answers} has all. */
    public Matrix parts(Points rows, Matrix answers, int[] outputs) {
        Matrix parts = new Matrix(rows.rows(), inputs.size());
        List<Game> games = new ArrayList<>();
        List<Probe> probes = new ArrayList<>();
        for (int row = 0; row < rows.rows(); row++) {
            for (int donor = 0; donor < background.rows(); donor++) {
                games.add(pose(rows, row, donor, probes));
            }
            if (probes.size() >= Probe.batch(pipeline) / 2 || row == rows.rows() - 1) {
                Matrix replies = Probe.ask(pipeline, rows, background, probes, workers);
                for (Game game : games) {
                    int output = outputs[game.row];
                    credit(
                            game,
                            answers.get(game.row, output),
                            ofBackground.get(game.donor, output),
                            probe -> replies.get(game.firstProbe + probe, output),
                            parts);
                }
                games.clear();
                probes.clear();
            }
        }
        return parts.times(1.0 / background.rows());
    }

    /** Adds a probe for each mixture of the two rows that the game needs. */
    private Game pose(Points rows, int row, int donor, List<Probe> probes) {
        int[] players = Indices.filter(orders[donor], input -> inputs.get(input).differs(rows, row, background, donor));
        Game game = new Game(row, donor, players, probes.size());
        List<Input> order = Arrays.stream(players).mapToObj(inputs::get).toList();
        int count = players.length;
        if (inputs.size() <= MOST_EXACT) {
            for (int coalition = 1; coalition < (1 << count) - 1; coalition++) {
                probes.add(new Probe(
                        row,
                        donor,
                        BitSet.valueOf(new long[] {coalition}).stream()
                                .mapToObj(order::get)
                                .toList()));
            }
            return game;
        }
        for (int step = 1; step < count; step++) {
            probes.add(new Probe(row, donor, order.subList(0, step)));
        }
        for (int step = 1; step < count && count <= MOST_BOTH_WAYS; step++) {
            probes.add(new Probe(row, donor, order.subList(count - step, count)));
        }
        return game;
    }

    /** Adds a game's values to its row's parts, from the predictions for the row, for the donor and for its probes. */
    private void credit(Game game, double ofRow, double ofDonor, IntToDoubleFunction ofProbe, Matrix parts) {
        int count = game.players.length;
        double[] values = new double[count];
        if (inputs.size() <= MOST_EXACT) {
            int all = (1 << count) - 1;
            IntToDoubleFunction worth =
                    taken -> taken == 0 ? ofRow : taken == all ? ofDonor : ofProbe.applyAsDouble(taken - 1);
            for (int taken = 0; taken < all; taken++) {
                double weight = 1.0 / (count * BinomialCoefficient.value(count - 1, Integer.bitCount(taken)));
                for (int player = 0; player < count; player++) {
                    values[player] += weight * (worth.applyAsDouble(taken) - worth.applyAsDouble(taken | 1 << player));
                }
            }
        } else {
            int ways = count <= MOST_BOTH_WAYS ? 2 : 1;
            for (int way = 0; way < ways; way++) {
                double before = ofRow;
                for (int step = 0; step < count; step++) {
                    double after = step == count - 1 ? ofDonor : ofProbe.applyAsDouble(way * (count - 1) + step);
                    values[way == 0 ? step : count - 1 - step] += (before - after) / ways;
                    before = after;
                }
            }
        }
        for (int player = 0; player < count; player++) {
            parts.data()[game.row * inputs.size() + game.players[player]] += values[player];
        }
    }
}
