package dev.mercer.theory.approximation;

import dev.mercer.theory.Assume;
import dev.mercer.theory.calculus.Search;
import dev.mercer.theory.sample.SampleError;
import dev.mercer.theory.space.FiniteBall;
import java.util.function.DoubleFunction;

/**
 * The bias-variance problem of Ch. II, §1: the N that makes A(N) + ε(N) least, where ε(N) comes from Theorem C* on the
 * ball of radius R in N dimensions.
 *
 * @param residualBound M
 */
public record BestDimension(
        DirichletApproximation approximation, double radius, double residualBound, double m, double delta) {
    /** Sums this close, relatively, count as equal; otherwise a flat optimum near N = 10¹² would take hours. */
    private static final double TIE = 1e-9;

    public BestDimension {
        Assume.positive("R", radius);
        Assume.positive("M", residualBound);
        Assume.count("m", m);
        Assume.fraction("delta", delta);
    }

    public BiasVariance at(double dimension) {
        return new BiasVariance(
                dimension, approximation.error(dimension), sampleError(dimension), residualBound, false);
    }

    /** The best of the dimensions from 1 to {@code largest}. */
    public BiasVariance upTo(double largest) {
        return least(
                largest, dimension -> new Trial(dimension, approximation.excess(dimension), sampleError(dimension)));
    }

    /** The same where each space holds the constants too, which costs a dimension. This is not in the paper. */
    public BiasVariance withConstantUpTo(double largest) {
        return least(
                largest,
                dimension -> new Trial(dimension, approximation.excess(dimension), sampleError(dimension + 1)));
    }

    private BiasVariance least(double largest, DoubleFunction<Trial> trial) {
        double last = Math.min(Assume.count("max N", largest), (double) Search.LARGEST_WHOLE);
        Trial best = trial.apply(1);
        for (double dimension = 2; dimension < last; dimension = Math.ceil(1.5 * dimension)) {
            best = best.orBetter(trial.apply(dimension));
        }
        Trial end = trial.apply(last);
        best = between(trial, trial.apply(1), end, best.orBetter(end));
        double error = approximation.error(best.dimension);
        return new BiasVariance(best.dimension, error, best.sample, residualBound, best.dimension == last);
    }

    private record Trial(double dimension, double excess, double sample) {
        double sum() {
            return excess + sample;
        }

        Trial orBetter(Trial other) {
            return other.sum() < sum() || (other.sum() == sum() && other.dimension < dimension) ? other : this;
        }
    }

    /** The sum need not be unimodal, but A falls and ε rises, so the ends of a range bound it from below. */
    private static Trial between(DoubleFunction<Trial> trial, Trial low, Trial high, Trial best) {
        if (high.dimension - low.dimension <= 1 || high.excess + low.sample >= best.sum() * (1 - TIE)) {
            return best;
        }
        Trial middle = trial.apply(low.dimension + Math.floor((high.dimension - low.dimension) / 2));
        return between(trial, middle, high, between(trial, low, middle, best.orBetter(middle)));
    }

    private double sampleError(double dimension) {
        SampleError error = new SampleError(new FiniteBall(dimension, radius), residualBound);
        return error.theoremCStar().solveForEpsilon(m, delta).epsilon();
    }
}
