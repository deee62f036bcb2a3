package dev.mercer.theory.entropy;

import dev.mercer.theory.Assume;
import dev.mercer.theory.calculus.Logs;
import dev.mercer.theory.covering.SupCover;
import dev.mercer.theory.spectrum.Spectrum;
import dev.mercer.theory.spectrum.Spectrum.Head;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/**
 * The paper's bound (Corollary 9.2 and Theorem 9.4): a scaling operator A maps the unit ball over Φ(X), so that ε_n(F_R)
 * ≤ R ε_n(A). The best A is reverse water-filling at a level θ (Guo, Bartlett, Shawe-Taylor and Williamson), which
 * gives ln N(6R√D(θ)) ≤ H(θ) with D(θ) = Σ g min(μ, θ) and H(θ) = ½ Σ g ln⁺(μ/θ).
 */
public record ScalingBound(Spectrum spectrum, double radius) implements SupCover {
    private static final int RUNS_PER_DOUBLING = 4096;

    public ScalingBound {
        Assume.positive("R", radius);
    }

    /**
     * One water level: e^lnN balls of radius e^lnEpsilon cover the class.
     *
     * @param effectiveDimension the number of μ above the level
     */
    public record Level(double effectiveDimension, double lnTheta, double lnEpsilon, double lnN) {}

    @Override
    public double ln(double epsilon) {
        return levelAtRadius(epsilon).map(Level::lnN).orElse(Double.POSITIVE_INFINITY);
    }

    /** The level whose balls have radius ε, unless it lies deeper than the spectrum reaches. */
    public Optional<Level> levelAtRadius(double epsilon) {
        double lnD = 2 * (Math.log(Assume.positive("epsilon", epsilon)) - lnScale());
        if (lnD >= spectrum.head(0).lnTail()) {
            return Optional.of(new Level(0, spectrum.lnMu(1), Math.log(epsilon), 0));
        }
        ToDoubleFunction<Head> lnTheta = head -> Logs.difference(lnD, head.lnTail()) - Math.log(head.dimension());
        return spectrum.first(
                        head -> head.lnTail() < lnD && lnTheta.applyAsDouble(head) >= spectrum.lnMu(head.blocks() + 1))
                .map(head -> level(head, Math.min(lnTheta.applyAsDouble(head), spectrum.lnMu(head.blocks()))));
    }

    /** The level that spends eʰ balls, unless it lies deeper than the spectrum reaches. */
    public Optional<Level> levelAtCount(double h) {
        Assume.nonNegative("ln n", h);
        ToDoubleFunction<Head> lnTheta = head -> (head.lnProduct() - 2 * Math.min(h, 1e300)) / head.dimension();
        return spectrum.first(head -> head.lnTail() == Double.NEGATIVE_INFINITY
                        || spectrum.lnMu(head.blocks() + 1) < lnTheta.applyAsDouble(head))
                .map(head -> level(head, lnTheta.applyAsDouble(head)));
    }

    /**
     * Proposition 9.6, the tightness of the rates: ln of a radius below which eʰ balls cannot cover R times any scaling
     * operator that holds Φ(X). For every j, Theorem 9.2 and the inequality of the means give R √j (μ₁⋯μ_j)^(1/2j) e^(−h/j).
     * It is taken at the effective dimension, where it is the upper bound less the factor 6 and the tail.
     */
    public double lnLeastRadius(double h) {
        double dimension = levelAtCount(h).map(Level::effectiveDimension).orElse(0.0);
        Optional<Head> kept = spectrum.first(head -> head.dimension() >= dimension);
        if (dimension == 0 || kept.isEmpty()) {
            return Double.NEGATIVE_INFINITY;
        }
        // A head's own product is rounded up. Here each run of far blocks counts at its last μ instead.
        double lnProduct = 0;
        for (long first = 1, last; first <= kept.get().blocks(); first = last + 1) {
            last = Math.min(kept.get().blocks(), first + first / RUNS_PER_DOUBLING);
            lnProduct += spectrum.dimensionOf(first, last) * spectrum.lnMu(last);
        }
        return Math.log(radius) + (Math.log(dimension) + (lnProduct - 2 * h) / dimension) / 2;
    }

    /** The level θ = μ_b. */
    Level levelAtBlock(long block) {
        return level(spectrum.head(block), spectrum.lnMu(block));
    }

    private Level level(Head head, double lnTheta) {
        double lnD = Logs.sum(Math.log(head.dimension()) + lnTheta, head.lnTail());
        double h = (head.lnProduct() - head.dimension() * lnTheta) / 2;
        // Both terms overflow together only when μ is beyond any use; no bound is then claimed.
        double lnN = Double.isNaN(h) ? Double.POSITIVE_INFINITY : Math.max(0, h);
        return new Level(head.dimension(), lnTheta, lnScale() + lnD / 2, lnN);
    }

    private double lnScale() {
        return Math.log(6) + Math.log(radius);
    }
}
