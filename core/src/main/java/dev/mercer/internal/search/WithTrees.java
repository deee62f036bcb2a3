package dev.mercer.internal.search;

import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.predictor.Link;
import dev.mercer.internal.predictor.Linked;
import dev.mercer.internal.predictor.Stack;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Sampling;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.internal.search.boosting.Boosting;
import dev.mercer.internal.trees.Leaves;
import dev.mercer.internal.trees.Pooled;
import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Resources;
import dev.mercer.solver.Predictor;
import dev.mercer.tuning.Learned;
import dev.mercer.tuning.OutOfSample;
import dev.mercer.tuning.Recipe;
import dev.mercer.tuning.TrainingSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Adds boosted trees to a stack of kernels, where the rows that judged the kernels show that they help. */
final class WithTrees {
    private static final int LEAST_GROUPS = 200;

    /** Beyond this the kernels' trials see too few of the rows for a fair comparison, and boosting is no longer cheap. */
    private static final int MOST_ROWS = 100_000;

    /** Every class has a sum in every leaf. */
    private static final int MOST_OUTPUTS = 10;

    /** The tallies of pairs of categories may take this many times the rows, beside the kernels' functions. */
    private static final int COPIES = 20;

    private static final int FOLDS = 4;

    /** For a numeric target, trees get this many standard errors less than their best weight, or none if little is left. */
    private static final double CHANCE_Z = 1.5;

    private static final double LEAST_WEIGHT = 0.1;

    /** Trees with this many times the kernels' squared error add nothing to them. */
    private static final double HOPELESS = 1.4;

    /** A plain mean gains less from a weaker member than a pool of probabilities does. */
    private static final double HOPELESS_FOR_NUMBERS = 1.05;

    /** The prior on the trees' weight among classes: this many nats of loss for its squared distance from a half. */
    private static final double PULL = 60;

    private static final double MOST_WEIGHT = 0.9;

    /** A weight is judged at the best of these sharpnesses, since the probabilities are calibrated afterwards. */
    private static final double[] SHARPNESSES = {0.8, 1, 1.25, 1.6, 2};

    private final Learned kernels;
    private final Recipe recipe;
    private final TrainingSet rows;
    private final int[] judged;
    private final Truth truth;

    private final double unit;

    WithTrees(Learned kernels, TrainingSet rows) {
        this.kernels = kernels;
        this.rows = rows;
        recipe = kernels.recipe().orElseThrow();
        judged = kernels.outOfSample().rows();
        truth = Truth.of(rows, judged);

        unit = rows.targets().shifted(-1, rows.means()).largestMagnitude();
    }

    static boolean suits(TrainingSet rows) {
        int outputs = rows.targets().columns();
        return rows.points() instanceof DensePoints
                && rows.sampling().groups() >= LEAST_GROUPS
                && rows.rows() <= MOST_ROWS
                && rows.rows() <= Footprint.of(rows, COPIES).mostRows()
                && outputs <= MOST_OUTPUTS
                && (outputs > 1) == rows.classes();
    }

    /** The recipe as it was before any trees were added. */
    static Recipe without(Recipe recipe) {
        double left = 1
                - recipe.members().stream()
                        .filter(WithTrees::isTrees)
                        .mapToDouble(Recipe.Member::weight)
                        .sum();
        return new Recipe(recipe.members().stream()
                .filter(member -> !isTrees(member))
                .map(member -> member.withWeight(Math.min(member.weight() / left, 1)))
                .toList());
    }

    static boolean isTrees(Recipe.Member member) {
        return member.kernel() instanceof Leaves;
    }

    Learned add(long seed, Resources resources) {
        resources.progress().update("growing trees", 0);
        // The trees take the scale that the weightiest kernel found best.
        Optional<Link> link = recipe.members().stream().findFirst().flatMap(Recipe.Member::link);
        Boosting boosting = new Boosting(
                rows.withTargets(Link.scaled(link, rows.targets())), splits(seed), seed, resources.workers());
        double useless = (rows.classes() ? HOPELESS : HOPELESS_FOR_NUMBERS)
                * residuals(kernels.outOfSample().outputs()).squaredNorm();
        return boosting.grow(
                        judged,
                        outputs -> residuals(truth.unscaled(link, outputs)).squaredNorm() - useless)
                .map(grown -> rows.classes() ? pool(grown, boosting) : stack(grown, link))
                .orElse(kernels);
    }

    /** Folds if every row was judged. Otherwise one booster is kept from the judged rows, and one has all. */
    private List<Splitter.Split> splits(long seed) {
        Sampling sampling = rows.sampling();
        if (judged.length == rows.rows()) {
            return Splitter.folds(sampling, FOLDS, Purpose.TREES.random(seed));
        }
        BitSet groups = new BitSet();
        IntStream.of(judged).forEach(row -> groups.set(sampling.group(row)));
        double latest = IntStream.of(judged).mapToDouble(sampling::time).min().orElse(0);
        // With groups, one that began before the judged ones trains whole, as it did for the kernels.
        int[] kept = Indices.where(
                rows.rows(),
                row -> !groups.get(sampling.group(row)) && (sampling.grouped() || sampling.time(row) <= latest));
        return List.of(new Splitter.Split(kept, judged), new Splitter.Split(Indices.range(0, rows.rows()), new int[0]));
    }

    private Matrix residuals(Matrix outputs) {
        return truth.residuals(outputs, unit);
    }

    private Learned stack(Boosting.Grown grown, Optional<Link> link) {
        Matrix ofTrees = truth.unscaled(link, grown.outputs());
        double weight =
                Math.min(provenWeight(residuals(kernels.outOfSample().outputs()), residuals(ofTrees)), MOST_WEIGHT);
        if (!(weight > LEAST_WEIGHT)) {
            return kernels;
        }
        Optional<Link> unbiased = link.map(own -> Skew.unbiased(own, grown.outputs(), truth.targets()));
        Predictor trees = unbiased.isPresent() ? new Linked(grown.forest(), unbiased.get()) : grown.forest();
        Matrix outputs = kernels.outOfSample().outputs().times(1 - weight);
        outputs.add(weight, ofTrees);
        Stack both = new Stack(
                List.of(new Stack.Member(1 - weight, kernels.predictor()), new Stack.Member(weight, trees)),
                List.of(0.0));
        return joined(both, outputs, new Recipe.Member(weight, grown.forest().leaves(), 0, unbiased));
    }

    /** The weight that least squares gives the trees, less what chance may have added to it. */
    private static double provenWeight(Matrix ofKernels, Matrix ofTrees) {
        Matrix step = ofKernels.minus(ofTrees);
        double weight = Matrices.dot(ofKernels, step) / step.squaredNorm();
        Matrix left = ofKernels.minus(step.times(weight));
        return weight - CHANCE_Z * Math.sqrt(left.scaledRows(step.data()).squaredNorm()) / step.squaredNorm();
    }

    private Learned pool(Boosting.Grown grown, Boosting boosting) {
        Matrix ofKernels = Pooled.logOdds(kernels.outOfSample().outputs());
        double weight = 0;
        double least = Double.POSITIVE_INFINITY;
        for (int tenths = 1; tenths <= 10 * MOST_WEIGHT; tenths++) {
            double tried = tenths / 10.0;
            for (double sharpness : SHARPNESSES) {
                Matrix chances = Pooled.pool(ofKernels, sharpness * (1 - tried), grown.outputs(), sharpness * tried);
                double loss = boosting.loss(chances, judged) + PULL * (tried - 0.5) * (tried - 0.5);
                weight = loss < least ? tried : weight;
                least = Math.min(least, loss);
            }
        }
        Matrix outputs = Pooled.pool(ofKernels, 1 - weight, grown.outputs(), weight);
        Predictor both = new Pooled(kernels.predictor(), grown.forest(), weight);
        return weight > 0
                ? joined(both, outputs, new Recipe.Member(weight, grown.forest().leaves(), 0, Optional.empty()))
                : kernels;
    }

    private Learned joined(Predictor both, Matrix outputs, Recipe.Member trees) {
        List<Recipe.Member> members = new ArrayList<>(List.of(trees));
        recipe.members().forEach(member -> members.add(member.withWeight(member.weight() * (1 - trees.weight()))));
        members.sort(Comparator.comparingDouble(member -> -member.weight()));
        return new Learned(
                both,
                kernels.method(),
                new OutOfSample(judged, outputs),
                Optional.of(new Recipe(members)),
                kernels.converged(),
                kernels.remarks());
    }
}
