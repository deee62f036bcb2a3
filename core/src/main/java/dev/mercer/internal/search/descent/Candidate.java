package dev.mercer.internal.search.descent;

import dev.mercer.internal.gram.GramTiles;
import dev.mercer.internal.kernel.Mapped;
import dev.mercer.internal.sampling.Sampling;
import dev.mercer.kernel.Composite.Sum;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import dev.mercer.tuning.TrainingSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/** A kernel being learned, with its noise, by stochastic descent on a {@link BlockLoss}: a fresh block for each step. */
public final class Candidate {
    private static final double FIRST_NOISE = 0.05;
    private static final double LEAST_NOISE = 1e-9;

    /** Less noise than this changes no label, and would keep the solve from using floats. */
    private static final double LEAST_CLASS_NOISE = 1e-4;

    /** The prior on the noise's logarithm is wide, since tables range from exact laws to pure noise. */
    private static final double NOISE_DEVIATION = 4;

    /** The share of the steps that follow the likelihood before leave-one-out, which is noisier, takes over. */
    private static final double LIKELIHOOD_FIRST = 0.3;

    private static final int NEIGHBOUR_UPDATES = 8;

    /** Adam's rate is this over the root of the steps, as is usual for noisy gradients. */
    private static final double FIRST_RATE = 1.5;

    /** The rate holds for about the first 30% of the steps and then falls to 0, so that the last blocks leave no mark. */
    private static final double RATE_DECAY = 1.4;

    private final Parameters parameters = new Parameters();
    private final List<LearnedTerm> terms = new ArrayList<>();
    private final TrainingSet rows;
    private final Matrix centred;
    private final int firstAmplitude;
    private final int noisePlace;
    private final int groupNoisePlace;

    /** The rows must be in random order. */
    public Candidate(List<TermShape> shapes, TrainingSet rows, List<Quantiles> quantiles) {
        this.rows = rows;
        Matrix deviations = rows.targets().shifted(-1, rows.means());
        centred = rows.classes() ? deviations : deviations.times(1 / deviations.largestMagnitude());
        for (TermShape shape : shapes) {
            terms.add(new LearnedTerm(shape, rows, quantiles, parameters));
        }
        // Only the terms' ratios to the noise matter, so a lone term keeps its amplitude.
        firstAmplitude = parameters.add(shapes.size(), /* deviation= */ 2, /* pace= */ shapes.size() > 1 ? 1 : 0);
        noisePlace = parameters.add(1, NOISE_DEVIATION, /* pace= */ 2);
        groupNoisePlace = parameters.add(1, NOISE_DEVIATION, /* pace= */ 2);
    }

    public Parameters parameters() {
        return parameters;
    }

    public Kernel kernel() {
        return sum(parts());
    }

    /** The noise for a solve that knows no groups: what a group's rows share weighs as much as all of them. */
    public double noise() {
        return (rows.classes() ? LEAST_CLASS_NOISE : 0)
                + rowNoise()
                + groupNoise() * rows.rows() / rows.sampling().groups();
    }

    double rowNoise() {
        return LEAST_NOISE + FIRST_NOISE * Math.exp(parameters.get(noisePlace));
    }

    /** The variance of an effect that all rows of a group share, and that no column should be bent to explain. */
    double groupNoise() {
        return rows.sampling().grouped() ? FIRST_NOISE * Math.exp(parameters.get(groupNoisePlace)) : 0;
    }

    private double amplitude(int term) {
        return Math.exp(parameters.get(firstAmplitude + term));
    }

    private List<Mapped> parts() {
        return terms.stream().map(LearnedTerm::kernel).toList();
    }

    private Kernel sum(List<Mapped> parts) {
        List<Kernel> weighted = new ArrayList<>();
        for (int t = 0; t < parts.size(); t++) {
            weighted.add(parts.get(t).times(amplitude(t)));
        }
        return parts.size() == 1 ? parts.get(0) : new Sum(weighted);
    }

    /** Descends for {@code steps} blocks of {@code size} rows, on the likelihood or in the end on leave-one-out. */
    public void learn(int steps, int size, boolean leaveOut, SplittableRandom random) {
        Neighbourhoods blocks = new Neighbourhoods(rows.points(), size, guide(0), random);
        BlockLoss likelihood = new BlockLoss.Likelihood(centred.columns());
        BlockLoss last = likelihood;
        if (leaveOut && !rows.sampling().grouped()) {
            last = rows.classes() ? new BlockLoss.CrossEntropy(rows.means()) : new BlockLoss.SquaredError();
        }
        double rate = FIRST_RATE / Math.sqrt(steps);
        int between = Math.max(steps / NEIGHBOUR_UPDATES, 1);
        try (BlockSystem system = new BlockSystem(blocks.size())) {
            for (int step = 0; step < steps; step++) {
                Workers.checkInterrupted();
                if (step % between == between / 2) {
                    blocks.follow(guide(step / between));
                }
                double done = (double) step / steps;
                BlockLoss loss = done < LIKELIHOOD_FIRST ? likelihood : last;
                addSlopes(blocks.next(), system, loss);
                parameters.step(rate * Math.min(1, RATE_DECAY * (1 - done)), rows.rows() * loss.rowWeight());
            }
        }
    }

    /** The terms that measure distance take turns to choose the neighbours, so that each sees its own fine structure. */
    private Kernel guide(int turn) {
        List<LearnedTerm> local = terms.stream().filter(LearnedTerm::local).toList();
        return local.get(turn % local.size()).kernel();
    }

    /** Adds the loss's slopes on one block to the parameters'. */
    void addSlopes(int[] chosen, BlockSystem system, BlockLoss loss) {
        List<Mapped> parts = parts();
        Points block = rows.points().select(chosen);
        Matrix targets = centred.select(chosen);
        double rowNoise = rowNoise();
        double groupNoise = groupNoise();
        Sampling sampling = rows.sampling();
        GramTiles.LineConsumer<double[]> addNoise = (i, line) -> {
            line[i] += rowNoise / rows.weights()[chosen[i]];
            for (int j = 0; j <= i && groupNoise > 0; j++) {
                line[j] += sampling.group(chosen[i]) == sampling.group(chosen[j]) ? groupNoise : 0;
            }
        };
        Optional<Matrix> coefficients = system.solve(GramTiles.of(sum(parts), block), addNoise, targets);
        if (coefficients.isEmpty()) {
            // The block is singular to working precision, which more noise mends.
            parameters.addSlope(noisePlace, -1);
            return;
        }
        double[] w = loss.slopes(system, targets, coefficients.get());
        for (int i = 0; i < chosen.length; i++) {
            int line = i * system.width();
            parameters.addSlope(noisePlace, w[line + i] * (rowNoise - LEAST_NOISE) / rows.weights()[chosen[i]]);
            for (int j = 0; j < chosen.length && groupNoise > 0; j++) {
                if (sampling.group(chosen[i]) == sampling.group(chosen[j])) {
                    parameters.addSlope(groupNoisePlace, w[line + j] * groupNoise);
                }
            }
        }
        for (int t = 0; t < parts.size(); t++) {
            parameters.addSlope(firstAmplitude + t, terms.get(t).addSlopes(parts.get(t), block, w, amplitude(t)));
        }
    }
}
