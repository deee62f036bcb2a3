package dev.mercer.theory.approximation;

import dev.mercer.internal.statistics.Minimum;
import dev.mercer.theory.Assume;
import dev.mercer.theory.Statement;
import dev.mercer.theory.calculus.Logs;
import dev.mercer.theory.calculus.Search;
import dev.mercer.theory.sample.SampleError;
import dev.mercer.theory.space.HypothesisSpace;
import dev.mercer.theory.space.PowerLaw;
import java.util.function.DoubleFunction;

/**
 * The bias-variance problem for balls of an infinite-dimensional space: the R that makes α(R) + ε(R) least, where
 * ε(R) comes from Theorem C* with M(R) = JR + M₀.
 *
 * @param embedding J, with ‖f‖∞ ≤ J‖f‖
 * @param targetBound M₀ = M_ρ + ‖f_ρ‖∞
 */
public record BestRadius(
        BallApproximation approximation, double embedding, double targetBound, double m, double delta) {
    public BestRadius {
        Assume.positive("J", embedding);
        Assume.nonNegative("M0", targetBound);
        Assume.count("m", m);
        Assume.fraction("delta", delta);
    }

    /** The root v* of (m/288)v − ln(1/δ) − (24C/Jv)^(1/ℓ), which makes ε(R) = M(R)² v* for every R. */
    public double vStar(PowerLaw covering) {
        return Search.least(v -> m / 288 * v + Math.log(delta) >= covering.ln(24 / embedding, v));
    }

    /** Ch. II, Theorem 7: the sum is convex, and least where p C_A R^(−p−1) = 2J M(R) v*. */
    public BiasVariance theorem7(PowerLaw covering) {
        double v = vStar(covering);
        double lnSlope = Logs.LN_2 + Math.log(embedding) + Math.log(v);
        double radius = Math.min(
                Double.MAX_VALUE,
                Search.least(r -> Logs.ratio(approximation.smoothness().decay(), r) + approximation.lnExcess(r)
                        <= lnSlope + Math.log(residualBound(r))));
        return theorem7At(radius, covering);
    }

    /** The two terms of Theorem 7 at one radius. */
    public BiasVariance theorem7At(double radius, PowerLaw covering) {
        double bound = residualBound(radius);
        return new BiasVariance(radius, approximation.error(radius), vStar(covering) * bound * bound, bound, false);
    }

    /** The two bounds at one radius, for any covering number of that ball. */
    public BiasVariance at(double radius, HypothesisSpace ball) {
        double bound = residualBound(radius);
        Statement sample = new SampleError(ball, bound).theoremCStar().solveForEpsilon(m, delta);
        return new BiasVariance(radius, approximation.error(radius), sample.epsilon(), bound, false);
    }

    /**
     * The best radius for any covering number, which is not in the paper. It is searched between 10⁻⁹ and 10⁹; since
     * the sample plays no part in the choice, it costs no confidence.
     */
    public BiasVariance among(DoubleFunction<HypothesisSpace> balls) {
        double reach = Math.log(1e9);
        // Searching from large radii down puts the infinite values on the side that the search allows.
        DoubleFunction<BiasVariance> atLog = x -> at(Math.exp(-x), balls.apply(Math.exp(-x)));
        double x = Minimum.of(point -> atLog.apply(point).total(), -reach, reach, 1e-2)
                .at();
        BiasVariance best = atLog.apply(x);
        return new BiasVariance(
                best.size(), best.approximationError(), best.sampleError(), best.residualBound(), x < 0.1 - reach);
    }

    private double residualBound(double radius) {
        return Math.min(Double.MAX_VALUE, Math.max(Double.MIN_NORMAL, embedding * radius + targetBound));
    }
}
