package dev.mercer.internal.search.boosting;

import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.internal.trees.Forest;
import dev.mercer.internal.trees.Leaves;
import dev.mercer.internal.trees.Pooled;
import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Workers;
import dev.mercer.tuning.TrainingSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Several boosters that advance together, until the rows that judge them stop gaining. Their mean is one {@link Forest}. */
public final class Boosting {
    private static final int TREES_PER_LOOK = 20;
    private static final int MOST_TREES = 400;
    private static final int LOOKS_WITHOUT_GAIN = 2;

    /** Trees are given up if they would not be of use after this many more looks at their latest pace. */
    private static final int LOOKS_OF_HOPE = 6;

    private static final int BINS = 128;
    private static final int FEW_ROWS = 2500;
    private static final int FEW_BINS = 32;

    /** A tally's values are noisy, and finer cuts would follow the noise. */
    private static final int TALLY_BINS = 16;

    private final TrainingSet rows;
    private final Workers workers;
    private final double[] means;
    private final double unit;
    private final double[] start;
    private final List<Levels> levels;
    private final List<Booster> boosters;

    /** A forest, and its outputs for the rows that judged it, each from the booster that had not seen it. Those of classes are log odds. */
    public record Grown(Forest forest, Matrix outputs) {}

    /** One booster for each split, none of which judges a row that another does. The points are dense. */
    public Boosting(TrainingSet rows, List<Splitter.Split> splits, long seed, Workers workers) {
        this.rows = rows;
        this.workers = workers;
        means = rows.means();
        Matrix centred = rows.targets().shifted(-1, means);
        double size = centred.largestMagnitude();
        unit = rows.classes() ? 1 : size * Math.sqrt(centred.times(1 / size).squaredNorm() / rows.rows());
        int skipped = rows.classes() ? 1 : 0;
        start = new double[means.length - skipped];
        // Half a row is added to each class, since one may have none.
        double half = 0.5 / rows.rows();
        Arrays.setAll(start, s -> rows.classes() ? Math.log((means[s + 1] + half) / (means[0] + half)) : 0);
        Matrix scaled = centred.times(1 / unit);
        levels = Levels.of(rows, Matrices.columns(scaled, skipped, means.length), workers);
        TrainingSet fitted = rows.classes() ? rows : rows.withTargets(scaled);
        boosters = workers.map(splits.size(), b -> {
            SplittableRandom random = Purpose.TREES.random(seed, b);
            return new Booster(fitted, splits.get(b), inputs(splits.get(b), random), start, random);
        });
    }

    private List<Bins> inputs(Splitter.Split split, SplittableRandom random) {
        int most = rows.rows() <= FEW_ROWS ? FEW_BINS : BINS;
        DensePoints points = (DensePoints) rows.points();
        List<Bins> inputs = new ArrayList<>();
        for (int column = 0; column < points.columns(); column++) {
            if (points.categories(column) <= 2) {
                inputs.add(Bins.of(column, points.values().column(column), split.kept(), most));
            }
        }
        int[][] members = rows.sampling().select(split.kept()).members();
        int[][] groups = IntStream.of(Splitter.shuffle(members.length, random))
                .mapToObj(group -> Indices.select(split.kept(), members[group]))
                .toArray(int[][]::new);
        int next = points.columns();
        for (Levels categories : levels) {
            for (double[] values : categories.inputs(groups, split.heldOut())) {
                inputs.add(Bins.of(next++, values, split.kept(), TALLY_BINS));
            }
        }
        inputs.removeIf(bins -> bins.count() < 2);
        return inputs;
    }

    /**
     * Grows trees for as long as they lower the error on the {@code judged} rows.
     *
     * @param shortfall how far some outputs are from being of any use; the trees are given up if that gap closes too slowly
     */
    public Optional<Grown> grow(int[] judged, ToDoubleFunction<Matrix> shortfall) {
        if (boosters.stream().anyMatch(Booster::blind)) {
            return Optional.empty();
        }
        Matrix best = new Matrix(0, 0);
        double least = Double.POSITIVE_INFINITY;
        int kept = 0;
        double earlierGap = 0;
        for (int trees = TREES_PER_LOOK;
                trees <= Math.min(MOST_TREES, kept + LOOKS_WITHOUT_GAIN * TREES_PER_LOOK);
                trees += TREES_PER_LOOK) {

            workers.forEach(boosters.size(), b -> {
                for (int tree = 0; tree < TREES_PER_LOOK; tree++) {
                    Workers.checkInterrupted();
                    boosters.get(b).addTree();
                }
            });
            Matrix sums = sums(judged);
            Matrix outputs = rows.classes() ? Pooled.probabilities(sums) : sums;
            double gap = shortfall.applyAsDouble(outputs);
            double pace = earlierGap - gap;
            earlierGap = gap;
            if (trees > TREES_PER_LOOK && gap > Math.max(LOOKS_OF_HOPE * pace, 0)) {
                return Optional.empty();
            }
            double loss = loss(outputs, judged);
            if (loss < least) {
                least = loss;
                best = sums;
                kept = trees;
            }
        }
        return kept == 0 ? Optional.empty() : Optional.of(new Grown(forest(kept), best));
    }

    private Matrix sums(int[] judged) {
        Matrix sums = new Matrix(rows.rows(), start.length);
        boosters.forEach(booster -> booster.copyJudged(sums));
        return rows.classes()
                ? sums.select(judged)
                : sums.select(judged).times(unit).shifted(1, means);
    }

    /** Log loss for classes, and else the squared error. */
    public double loss(Matrix outputs, int[] judged) {
        double loss = 0;
        for (int i = 0; i < judged.length; i++) {
            for (int o = 0; o < means.length; o++) {
                double truth = rows.targets().get(judged[i], o);
                double own = rows.classes()
                        ? -truth * Math.log(Math.max(outputs.get(i, o), Double.MIN_NORMAL))
                        : Math.pow((truth - outputs.get(i, o)) / unit, 2);
                loss += rows.weights()[judged[i]] * own;
            }
        }
        return loss;
    }

    private Forest forest(int treesEach) {
        List<Booster.Tree> trees = boosters.stream()
                .flatMap(booster -> booster.trees().stream().limit(treesEach))
                .toList();
        List<Grower.Question> questions =
                trees.stream().flatMap(tree -> tree.questions().stream()).toList();
        Leaves leaves = new Leaves(
                rows.points().columns(),
                levels.stream().map(Levels::tally).toList(),
                questions.stream().mapToInt(question -> question.bins().input()).toArray(),
                questions.stream().mapToDouble(Grower.Question::threshold).toArray());
        Matrix values = new Matrix(trees.size() * Leaves.PER_TREE, start.length);
        for (int t = 0; t < trees.size(); t++) {
            Matrix own = trees.get(t).values().times(unit / boosters.size());
            // Every row meets the first tree, which therefore holds the intercepts.
            double[] cells = (t == 0 ? own.shifted(1, rows.classes() ? start : means) : own).data();
            System.arraycopy(cells, 0, values.data(), t * cells.length, cells.length);
        }
        return new Forest(leaves, values);
    }
}
