package dev.mercer.internal.search.boosting;

import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.internal.trees.Leaves;
import dev.mercer.internal.trees.Pooled;
import dev.mercer.numeric.Matrix;
import dev.mercer.tuning.TrainingSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Newton boosting on some of the rows, by squared error or, for classes, log loss. It also follows the rows that judge it. */
final class Booster {
    private static final double RATE = 0.08;

    /** Added to the curvature of each leaf. */
    private static final double PENALTY = 3;

    /** The shares of the rows and of the inputs from which a tree chooses its questions. */
    private static final double ROW_SHARE = 0.7;

    private static final double INPUT_SHARE = 0.5;

    /** Beyond this many inputs, a tree is offered only a sixteenth of the further ones. */
    private static final int USUAL_INPUTS = 24;

    /** One tree, with a row of values for each leaf. */
    record Tree(List<Grower.Question> questions, Matrix values) {}

    private final TrainingSet rows;
    private final Splitter.Split split;
    private final List<Bins> inputs;
    private final SplittableRandom random;
    private final Grower grower;
    private final int scores;
    private final int offered;
    private final Matrix sums;
    private final float[] slopes;
    private final int[] leaves;
    private final int[] sample;
    private final Matrix outputs;
    private final List<Tree> trees = new ArrayList<>();

    /** Numeric targets must have a spread of about 1. Every row starts with the sums of {@code start}. */
    Booster(TrainingSet rows, Splitter.Split split, List<Bins> inputs, double[] start, SplittableRandom random) {
        this.rows = rows;
        this.split = split;
        this.inputs = inputs;
        this.random = random;
        scores = start.length;
        offered = (int) Math.min(Math.ceil(INPUT_SHARE * inputs.size()), USUAL_INPUTS + inputs.size() / 16.0);
        int mostBins = inputs.stream().mapToInt(Bins::count).max().orElse(1);
        grower = new Grower(rows.rows(), scores + 1, offered, mostBins, PENALTY);
        sums = new Matrix(rows.rows(), scores).shifted(1, start);
        slopes = new float[rows.rows() * (scores + 1)];
        leaves = new int[rows.rows()];
        sample = new int[split.kept().length];
        outputs = rows.classes() ? new Matrix(rows.rows(), scores + 1) : sums;
    }

    /** Whether no input varies. */
    boolean blind() {
        return inputs.isEmpty();
    }

    List<Tree> trees() {
        return trees;
    }

    /** Writes the judged rows' sums to their places. */
    void copyJudged(Matrix target) {
        for (int row : split.heldOut()) {
            System.arraycopy(sums.data(), row * scores, target.data(), row * scores, scores);
        }
    }

    void addTree() {
        double chanceGain = findSlopes();
        int size = 0;
        for (int row : split.kept()) {
            sample[size] = row;
            size += random.nextDouble() < ROW_SHARE ? 1 : 0;
        }
        List<Bins> chosen = IntStream.of(Splitter.sample(inputs.size(), offered, random))
                .mapToObj(inputs::get)
                .toList();
        List<Grower.Question> questions = grower.grow(chosen, sample, size, slopes, chanceGain, random);
        Arrays.fill(leaves, 0);
        for (int level = 0; level < Leaves.DEPTH; level++) {
            ask(questions.get(level), level);
        }
        Matrix values = newtonStep();
        for (int row = 0; row < leaves.length; row++) {
            for (int s = 0; s < scores; s++) {
                sums.data()[row * scores + s] += values.get(leaves[row], s);
            }
        }
        trees.add(new Tree(questions, values));
    }

    private void ask(Grower.Question question, int level) {
        for (int row = 0; row < leaves.length; row++) {
            leaves[row] |= question.answer(row) << level;
        }
    }

    /** Returns what one more leaf would gain by chance. The classes share one curvature, their mean. */
    private double findSlopes() {
        int skipped = outputs.columns() - scores;
        double squares = 0;
        double curvatures = Double.MIN_NORMAL;
        for (int row : split.kept()) {
            if (rows.classes()) {
                Pooled.probabilities(sums, row, outputs);
            }
            double weight = rows.weights()[row];
            double curvature = 0;
            for (int s = 0; s < scores; s++) {
                double output = outputs.get(row, skipped + s);
                double slope = weight * (rows.targets().get(row, skipped + s) - output);
                slopes[row * (scores + 1) + s] = (float) slope;
                squares += slope * slope;
                curvature += weight * (rows.classes() ? output * (1 - output) : 1) / scores;
            }
            slopes[row * (scores + 1) + scores] = (float) curvature;
            curvatures += curvature;
        }
        return squares / curvatures;
    }

    private Matrix newtonStep() {
        Matrix totals = new Matrix(Leaves.PER_TREE, scores + 1);
        for (int row : split.kept()) {
            for (int s = 0; s <= scores; s++) {
                totals.data()[leaves[row] * (scores + 1) + s] += slopes[row * (scores + 1) + s];
            }
        }
        double[] steps = Matrices.map(totals.column(scores), curvature -> RATE / (curvature + PENALTY));
        return Matrices.columns(totals, 0, scores).scaledRows(steps);
    }
}
