package dev.mercer.theory.calculus;

import org.apache.commons.numbers.gamma.LogBeta;
import org.apache.commons.numbers.gamma.LogGamma;

/** Arithmetic on natural logarithms, where the numbers themselves would overflow or vanish. */
public final class Logs {
    public static final double LN_2 = Math.log(2);

    private Logs() {}

    /** ln(eᵃ + eᵇ). */
    public static double sum(double a, double b) {
        double larger = Math.max(a, b);
        return Double.isInfinite(larger) ? larger : larger + Math.log1p(Math.exp(Math.min(a, b) - larger));
    }

    /** ln(eᵃ − eᵇ), or minus infinity unless a &gt; b. */
    public static double difference(double a, double b) {
        return a > b ? a + Math.log(-Math.expm1(b - a)) : Double.NEGATIVE_INFINITY;
    }

    /** ln(a/b), even where the quotient is out of range. */
    public static double ratio(double a, double b) {
        return Math.log(a) - Math.log(b);
    }

    /** ln n!. */
    public static double factorial(double n) {
        return LogGamma.value(n + 1);
    }

    /** ln of the binomial coefficient (a + b)! / (a! b!). */
    public static double binomial(double a, double b) {
        return a == 0 || b == 0 ? 0 : -Math.log(a + b + 1) - LogBeta.value(a + 1, b + 1);
    }

    /** ln of the probability that a Poisson variable of the given mean equals n. */
    public static double poisson(double mean, double n) {
        return n == 0 ? -mean : n * Math.log(mean) - mean - factorial(n);
    }

    /** ln of the volume of the Euclidean unit ball in n dimensions. */
    public static double unitBallVolume(double n) {
        return n / 2 * Math.log(Math.PI) - factorial(n / 2);
    }

    /** The whole number with this logarithm: exact while that is small, and infinity past the doubles. */
    public static double whole(double ln) {
        return Math.rint(Math.exp(ln));
    }
}
