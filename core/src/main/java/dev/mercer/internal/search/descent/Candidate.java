package dev.mercer.internal.search.descent;

import dev.mercer.internal.kernel.Mapped;
import dev.mercer.internal.loops.Loops;
import dev.mercer.internal.sampling.Indices;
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

    /** Adam's rate is this over the root of the steps, as is usual for noisy gradients. */
    private static final double FIRST_RATE = 1.5;

    /** The rate holds for about the first 30% of the steps and then falls to 0, so that the last blocks leave no mark. */
    private static final double RATE_DECAY = 1.4;

    private final Parameters parameters = new Parameters();
    private final List<LearnedTerm> terms = new ArrayList<>();
    private final TrainingSet rows;
    private final Matrix centred;
    private final double unit;

    private final int steps;
    private final BlockLoss likelihood;
    private final BlockLoss last;
    private final int firstAmplitude;
    private final int noisePlace;
    private final int groupNoisePlace;

    /** It will descend for {@code steps} blocks, on the likelihood or, with {@code leaveOut}, in the end on leave-one-out. */
    public Candidate(
            List<TermShape> shapes,
            TrainingSet rows,
            List<Quantiles> quantiles,
            int[] columns,
            int steps,
            boolean leaveOut) {
        this.steps = steps;

        this.rows = rows;
        Matrix deviations = rows.targets().shifted(-1, rows.means());
        unit = rows.classes() ? 1 : deviations.largestMagnitude();
        centred = deviations.times(1 / unit);
        likelihood = new BlockLoss.Likelihood(centred.columns());
        if (leaveOut && !rows.sampling().grouped()) {
            last = rows.classes() ? new BlockLoss.CrossEntropy(rows.means()) : new BlockLoss.SquaredError();
        } else {
            last = likelihood;
        }
        for (TermShape shape : shapes) {
            terms.add(new LearnedTerm(shape, rows, quantiles, columns, parameters));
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

    /**
     * Takes a step on each block, and returns for each its rows' leave-one-out outputs from before that step. A singular
     * block gives the mean.
     */
    public List<Matrix> descend(List<int[]> blocks) {
        int size = blocks.get(0).length;
        List<Matrix> outputs = new ArrayList<>();
        try (BlockSystem<?> quick = new BlockSystem<>(Loops.floats(), size);
                BlockSystem<?> exact = new BlockSystem<>(Loops.doubles(), size)) {
            for (int[] block : blocks) {
                Workers.checkInterrupted();
                double done = (double) parameters.steps() / steps;
                BlockLoss loss = done < LIKELIHOOD_FIRST ? likelihood : last;
                Optional<Matrix> residuals = addSlopes(block, quick, loss);
                residuals = residuals.isPresent() ? residuals : addSlopes(block, exact, loss);
                if (residuals.isEmpty()) {
                    // The block is singular to working precision, which more noise mends.
                    parameters.addSlope(noisePlace, -1);
                }
                Matrix found = rows.targets().select(block);
                found.add(-unit, residuals.orElseGet(() -> centred.select(block)));
                outputs.add(found);
                double rate = FIRST_RATE / Math.sqrt(steps) * Math.min(1, RATE_DECAY * (1 - done));
                parameters.step(rate, rows.rows() * loss.rowWeight());
            }
        }
        return outputs;
    }

    /** The terms that measure distance take turns to choose the neighbours, so that each sees its own fine structure. */
    public Kernel guide(int turn) {
        List<LearnedTerm> local = terms.stream().filter(LearnedTerm::local).toList();
        return local.get(turn % local.size()).kernel();
    }

    /** Adds the loss's slopes on one block to the parameters', and returns its leave-one-out residuals; none if it is singular. */
    Optional<Matrix> addSlopes(int[] chosen, BlockSystem<?> system, BlockLoss loss) {
        List<Mapped> parts = parts();
        Points block = rows.points().select(chosen);
        Matrix targets = centred.select(chosen);
        double rowNoise = rowNoise();
        double groupNoise = groupNoise();
        double[] weights = Indices.select(rows.weights(), chosen);
        Sampling sampling = rows.sampling();
        BlockSystem.Noise noise = (i, j) -> (i == j ? rowNoise / weights[i] : 0)
                + (sampling.group(chosen[i]) == sampling.group(chosen[j]) ? groupNoise : 0);
        Optional<Matrix> coefficients = system.solve(sum(parts), block, noise, groupNoise > 0, targets);
        if (coefficients.isEmpty()) {
            return Optional.empty();
        }
        Matrix residuals = coefficients.get().scaledRows(system.leaveOutFactors());
        loss.setSlopes(system, targets, coefficients.get(), residuals);
        for (int i = 0; i < chosen.length; i++) {
            parameters.addSlope(noisePlace, system.slope(i, i) * (rowNoise - LEAST_NOISE) / weights[i]);
            for (int j = 0; j < chosen.length && groupNoise > 0; j++) {
                if (sampling.group(chosen[i]) == sampling.group(chosen[j])) {
                    parameters.addSlope(groupNoisePlace, system.slope(i, j) * groupNoise);
                }
            }
        }
        for (int t = 0; t < parts.size(); t++) {
            double byAmplitude = terms.get(t).addSlopes(parts.get(t), block, system, amplitude(t), parts.size() > 1);
            parameters.addSlope(firstAmplitude + t, byAmplitude);
        }
        return Optional.of(residuals);
    }
}
