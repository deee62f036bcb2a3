package dev.mercer.theory.entropy;

import dev.mercer.internal.statistics.Minimum;
import dev.mercer.theory.calculus.Logs;
import java.util.function.DoubleUnaryOperator;

/**
 * An ellipsoid with g_i semi-axes of length a_i. Disjoint balls of radius ρ/2 fit inside a larger ellipsoid, so
 * counting volumes gives ln N(ρ) ≤ ½ Σ g_i ln(4a_i² / tρ² + 1/(1 − t)) for every t in (0, 1).
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Ellipsoid(double[] lnAxis, double[] multiplicity) {
    /** The bound at the best t, for Euclidean balls. */
    double lnCover(double lnRho) {
        // Each term is scaled by its larger part, so that nothing overflows and the search takes one logarithm a term.
        double[] axisPart = new double[lnAxis.length];
        double[] ballPart = new double[lnAxis.length];
        double scale = 0;
        for (int i = 0; i < lnAxis.length; i++) {
            double lnRatio = 2 * (Logs.LN_2 + lnAxis[i] - lnRho);
            axisPart[i] = Math.exp(Math.min(0, lnRatio));
            ballPart[i] = Math.exp(-Math.max(0, lnRatio));
            scale += multiplicity[i] * Math.max(0, lnRatio);
        }
        DoubleUnaryOperator atLogOdds = logOdds -> {
            double overRest = 1 + Math.exp(logOdds);
            double overT = 1 + Math.exp(-logOdds);
            double sum = 0;
            for (int i = 0; i < axisPart.length; i++) {
                sum += multiplicity[i] * Math.log(axisPart[i] * overT + ballPart[i] * overRest);
            }
            return sum;
        };
        return (scale + Minimum.of(atLogOdds, -20, 20, 1e-3).value()) / 2;
    }
}
