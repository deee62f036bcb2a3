package dev.mercer.internal.search;

import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.numeric.Matrix;
import dev.mercer.tuning.OutOfSample;
import dev.mercer.tuning.Recipe;
import dev.mercer.tuning.TrainingSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Turns candidates' outputs for the same left-out rows into one recipe. */
final class Stacker {
    /** Shrinking towards the mean by less than this is within chance, and would only bend a trend. */
    private static final double LEAST_SHRINKING = 0.05;

    /** How far the optimism that hidden rows show may be too low by chance. */
    private static final double OPTIMISM_MARGIN = 0.1;

    /** In standard errors of the agreement between outputs and targets: what noise gives, and what needs no doubt. */
    private static final double CHANCE_Z = 1.5;

    private static final double SIGNIFICANT_Z = 4;

    /** A smooth kernel that leaves less than this share of the variance has found a trend worth following. */
    static final double CLEAR_TREND = 0.2;

    /**
     * A candidate after learning.
     *
     * @param optimism the share by which tuning on the judged rows has lowered its squared error on them
     * @param hidden judged rows that its tuning did not see; empty, or one of as many folds as there are entries
     * @param smooth whether it is preferred, alone, to a stack that is no better beyond chance
     */
    record Entry(Recipe.Member member, double optimism, BitSet hidden, boolean smooth) {}

    /**
     * A recipe, and how it does on rows left out.
     *
     * @param starts for each member, how its fit to all rows goes on
     */
    record Tuned(Recipe recipe, OutOfSample outOfSample, List<Fitter.Start> starts) {}

    private final List<Entry> entries;
    private final List<Fitter.Validation> validations;
    private final TrainingSet rows;
    private final int[] judged;
    private final Truth truth;
    private final Matrix baseline;

    private final double unit;
    private final List<Recipe.Member> members = new ArrayList<>();
    private final List<Matrix> outputs = new ArrayList<>();

    Stacker(List<Entry> entries, List<Fitter.Validation> validations, TrainingSet rows) {
        this.entries = entries;
        this.validations = validations;
        this.rows = rows;
        judged = validations.get(0).outOfSample().rows();
        truth = Truth.of(rows, judged);
        baseline = validations.get(0).baseline();

        unit = rows.targets().shifted(-1, rows.means()).largestMagnitude();
        for (int e = 0; e < entries.size(); e++) {
            Recipe.Member member = entries.get(e).member;
            Matrix scaled = validations.get(e).outOfSample().outputs();
            members.add(new Recipe.Member(
                    1,
                    member.kernel(),
                    member.noise(),
                    member.link().map(link -> Skew.unbiased(link, scaled, truth.targets()))));
            outputs.add(members.get(e).unscaled(scaled));
        }
    }

    private Matrix residuals(Matrix predicted) {
        return truth.residuals(predicted, unit);
    }

    /** The residuals of guessing the mean. */
    private Matrix spread() {
        return residuals(baseline);
    }

    /** Keeps at most {@code mostMembers}, and only those that lower the squared error by {@code leastGain} of it. */
    Tuned stack(int mostMembers, double leastGain) {
        List<Matrix> residuals = outputs.stream().map(this::residuals).toList();
        int[] plain = Indices.where(entries.size(), e -> entries.get(e).hidden.isEmpty());
        double whereHidden = IntStream.range(0, entries.size())
                .mapToDouble(e -> hiddenError(residuals, e))
                .sum();
        if (plain.length < entries.size()
                && IntStream.of(plain).anyMatch(e -> residuals.get(e).squaredNorm() < whereHidden)) {
            // On the rows that they did not see, the learned kernels lose to one that learned next to nothing.
            List<Entry> kept = IntStream.of(plain).mapToObj(entries::get).toList();
            return new Stacker(
                            kept, IntStream.of(plain).mapToObj(validations::get).toList(), rows)
                    .stack(mostMembers, leastGain);
        }
        StackWeights weigher = new StackWeights(residuals, optimism(residuals));
        double[] weights = weigher.best(mostMembers, leastGain);
        for (int e = 0; e < entries.size(); e++) {
            double[] alone = new double[weights.length];
            alone[e] = 1;
            boolean trend = entries.get(e).smooth && weigher.error(alone) < CLEAR_TREND * spread().squaredNorm();
            double withinChance = 1.005 + 10.0 / judged.length;
            boolean asGood = weigher.error(alone) <= weigher.error(weights) * withinChance;
            weights = trend && asGood ? alone : weights;
        }
        double penalty = weigher.penalty(weights);
        Tuned whole = tuned(weights, 1);
        double shrinkage = shrinkage(whole.outOfSample().outputs(), penalty);
        return withResidualsGrownBy(tuned(weights, shrinkage), shrinkage * penalty);
    }

    private double hiddenError(List<Matrix> residuals, int entry) {
        // With hidden rows, every row is judged, in order.
        return residuals
                .get(entry)
                .select(entries.get(entry).hidden.stream().toArray())
                .squaredNorm();
    }

    /** Each entry's own estimate, all scaled alike to agree with what the hidden rows show. */
    private double[] optimism(List<Matrix> residuals) {
        int count = entries.size();
        double hiddenShares = 0;
        for (int e = 0; e < count; e++) {
            hiddenShares +=
                    hiddenError(residuals, e) / Math.max(residuals.get(e).squaredNorm(), Double.MIN_NORMAL);
        }
        // The shares sum to 1 if hidden rows fare like the rest; this is the mean error there over the mean of all.
        double measured = hiddenShares > 0 ? hiddenShares - 1 : 0;
        double estimated =
                entries.stream().mapToDouble(Entry::optimism).average().orElse(0);
        double factor = estimated > 0
                ? Math.max(0, Math.min(Math.max(estimated, measured), measured + OPTIMISM_MARGIN)) / estimated
                : 1;
        return entries.stream().mapToDouble(entry -> factor * entry.optimism).toArray();
    }

    /** The share of the stack's departure from the mean that is best kept: 0 on pure noise. */
    private double shrinkage(Matrix stacked, double penalty) {
        Matrix spread = spread();
        Matrix departure = spread.minus(residuals(stacked));
        double shrinkage = (Matrices.dot(departure, spread) - penalty / 2) / departure.squaredNorm();
        Matrix outOfFold = spread.minus(residuals(outOfFold(stacked)));
        double[] agreements = outOfFold.transposed().columnDots(spread.transposed());
        double agreement = Arrays.stream(agreements).sum();
        double z =
                agreement / Math.sqrt(Arrays.stream(agreements).map(a -> a * a).sum());
        // Few rows cannot give a large z, however much of their variance is explained.
        boolean explainsLittle = agreement < spread.squaredNorm() / 3;
        if (!(z > SIGNIFICANT_Z) && explainsLittle) {
            double beyondChance = z > CHANCE_Z ? 1 - Math.pow(CHANCE_Z / z, 2) : 0;
            shrinkage = Math.min(shrinkage, beyondChance * agreement / outOfFold.squaredNorm());
        }
        return shrinkage > 1 - LEAST_SHRINKING ? 1 : shrinkage > 0 ? shrinkage : 0;
    }

    /** For each row, the output of the entry from which it was hidden, if there is one. */
    private Matrix outOfFold(Matrix stacked) {
        Matrix outOfFold = stacked.copy();
        int width = outOfFold.columns();
        for (int e = 0; e < entries.size(); e++) {
            double[] own = outputs.get(e).data();
            entries.get(e).hidden.stream()
                    .forEach(row -> System.arraycopy(own, row * width, outOfFold.data(), row * width, width));
        }
        return outOfFold;
    }

    private Tuned tuned(double[] weights, double shrinkage) {
        int[] heaviest = Indices.sortedBy(weights.length, e -> -weights[e]);
        int[] used = Indices.filter(heaviest, e -> weights[e] * shrinkage > 0);
        List<Integer> kept = IntStream.of(used).boxed().toList();
        Recipe recipe = new Recipe(kept.stream()
                .map(e -> members.get(e).withWeight(Math.min(weights[e] * shrinkage, 1)))
                .toList());
        Matrix stacked = recipe.blend(kept.stream().map(outputs::get).toList(), baseline);
        List<Fitter.Start> starts =
                kept.stream().map(e -> validations.get(e).start()).toList();
        return new Tuned(recipe, new OutOfSample(judged, stacked), starts);
    }

    /** Estimates and interval widths rest on these residuals, so they get back what tuning took from them. */
    private Tuned withResidualsGrownBy(Tuned tuned, double penalty) {
        Matrix stacked = tuned.outOfSample().outputs();
        double growth = Math.sqrt(1 + penalty / Math.max(residuals(stacked).squaredNorm(), Double.MIN_NORMAL)) - 1;
        Matrix errors = stacked.minus(truth.targets()).times(growth);
        errors.add(1, stacked);
        return new Tuned(tuned.recipe(), new OutOfSample(judged, errors), tuned.starts());
    }
}
