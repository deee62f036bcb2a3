package dev.mercer.theory.entropy;

import dev.mercer.internal.statistics.Minimum;
import dev.mercer.theory.Assume;
import dev.mercer.theory.calculus.Logs;
import dev.mercer.theory.calculus.Search;
import dev.mercer.theory.covering.GrowthCover;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.numbers.gamma.Erf;
import org.apache.commons.numbers.gamma.Erfc;

/**
 * Bounds on the growth covering number that hold for every bounded kernel on any domain. They depend only on z = Rκ/ε
 * and the number of points.
 *
 * @param supNorm Rκ, which bounds |f|
 */
public record DimensionFree(double supNorm) {
    /** The least constant for which Maurey's bound is proved here, from {@link #gaussianMeasure}. */
    public static final double MAUREY_CONSTANT = 3.4;

    /** The constant as Theorem 9.3 prints it. */
    public static final double PRINTED_MAUREY_CONSTANT = 5.3771;

    public DimensionFree {
        Assume.positive("R kappa", supNorm);
    }

    /**
     * ln N ≤ min over u of 2z²u² − m ln erf(u/√2), by packing translates of a slab intersection under the Gaussian
     * measure, with Šidák's inequality. It is not in the paper, and is the least of the three.
     */
    public GrowthCover gaussianMeasure() {
        return epsilon -> m -> gaussianMeasure(Logs.ratio(supNorm, epsilon), m);
    }

    /**
     * Maurey and Carl (Theorem 9.3): e_j ≤ c Rκ √(log₂(1 + m/j) / j) for j ≤ m. It is infinite where no such j is
     * enough.
     */
    public GrowthCover maurey(double c) {
        assumeProved(c);
        return epsilon -> m -> maurey(c * supNorm / epsilon, m);
    }

    /** Zhang (2002), Theorem 4: ln N ≤ 36 z² ln(2⌈4z + 2⌉m + 1). */
    public GrowthCover zhang() {
        return epsilon -> m -> {
            double z = supNorm / epsilon;
            return 36 * z * z * Logs.sum(0, Math.log(2 * Math.ceil(4 * z + 2)) + Math.log(m));
        };
    }

    static void assumeProved(double c) {
        Assume.that(Assume.finite("c", c) >= MAUREY_CONSTANT, "c >= 3.4", "a smaller constant is not proved; got " + c);
    }

    /** Takes cz. */
    static double maurey(double scale, double m) {
        double factor = scale * scale / Logs.LN_2;
        double j = Math.ceil(Search.least(x -> x >= 1 && factor * Math.log1p(m / x) <= x));
        return j <= m ? (j - 1) * Logs.LN_2 : Double.POSITIVE_INFINITY;
    }

    static double gaussianMeasure(double lnZ, double m) {
        if (lnZ <= 0) {
            return 0;
        }
        // The search runs over ln(zu), whose best value lies between 1/2 and √m however large z is.
        DoubleUnaryOperator bound = lnZu -> 2 * Math.exp(2 * lnZu) - m * lnErf(lnZu - lnZ - Logs.LN_2 / 2);
        return Minimum.of(bound, -2, Math.min(lnZ + 3.7, Math.log(m) / 2), 1e-5).value();
    }

    private static double lnErf(double lnX) {
        if (lnX < -20) {
            return lnX + Math.log(2 / Math.sqrt(Math.PI));
        }
        double x = Math.exp(lnX);
        return x > 1 ? Math.log1p(-Erfc.value(x)) : Math.log(Erf.value(x));
    }
}
