package dev.mercer.theory.entropy;

import dev.mercer.internal.statistics.Minimum;
import dev.mercer.theory.calculus.Search;
import dev.mercer.theory.covering.GrowthCover;
import dev.mercer.theory.entropy.ScalingBound.Level;
import dev.mercer.theory.spectrum.Spectrum;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongPredicate;
import java.util.function.LongToDoubleFunction;

/**
 * Lemma 9.3: cover by the scaling operator at a level θ = μ_b, then cover each of those balls without regard to the
 * spectrum. The logarithms add. It pays when the spectrum decays slowly. The second step is by {@link
 * DimensionFree#gaussianMeasure}, which is not in the paper.
 *
 * @param deepestBlock the last level tried
 */
public record ProductBound(ScalingBound scaling, long deepestBlock) implements GrowthCover {
    public ProductBound(ScalingBound scaling) {
        this(scaling, Search.LARGEST_WHOLE);
    }

    @Override
    public Growth at(double epsilon) {
        return m -> ln(Math.log(epsilon), lnZ -> DimensionFree.gaussianMeasure(lnZ, m));
    }

    /** The third bound of Theorem 9.4, whose second step is Maurey's, with the constant c. */
    public GrowthCover byMaurey(double c) {
        DimensionFree.assumeProved(c);
        return epsilon -> m -> ln(Math.log(epsilon), lnZ -> DimensionFree.maurey(c * Math.exp(lnZ), m));
    }

    /** {@code secondStep} takes the log of the ratio of the two radii. */
    private double ln(double lnEpsilon, DoubleUnaryOperator secondStep) {
        Spectrum spectrum = scaling.spectrum();
        LongPredicate allowed = block -> block <= deepestBlock && spectrum.reaches(block);
        LongToDoubleFunction atBlock = block -> {
            if (!allowed.test(block)) {
                return Double.POSITIVE_INFINITY;
            }
            Level level = scaling.levelAtBlock(block);
            return Double.isFinite(level.lnEpsilon())
                    ? level.lnN() + secondStep.applyAsDouble(level.lnEpsilon() - lnEpsilon)
                    : Double.POSITIVE_INFINITY;
        };
        Minimum best = new Minimum(1, atBlock.applyAsDouble(1));
        for (long b = 2; allowed.test(b) && scaling.levelAtBlock(b).lnN() < best.value(); b += 1 + b / 8) {
            best = best.orLower(new Minimum((double) b, atBlock.applyAsDouble(b)));
        }
        long near = (long) best.at();
        long last = Search.first(near, b -> b > near + near / 8 || !allowed.test(b + 1));
        return best.orLower(Search.minimumOfWhole(atBlock, near - near / 8, last))
                .value();
    }
}
