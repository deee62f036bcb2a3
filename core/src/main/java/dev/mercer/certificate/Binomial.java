package dev.mercer.certificate;

import dev.mercer.internal.statistics.SafeSearch;
import dev.mercer.numeric.InputException;
import org.apache.commons.numbers.combinatorics.LogBinomialCoefficient;

/** Exact statements about counts of errors. Tails are kept as logarithms, since some levels are below 1e-308. */
public final class Binomial {
    private Binomial() {}

    /**
     * Clopper and Pearson (1934): with probability at least 1 − δ, an event seen in {@code events} of {@code trials}
     * independent trials has at most the returned probability.
     */
    public static double upperBound(int events, int trials, Delta delta) {
        return upperBound(events, trials, delta.logInverse());
    }

    static double upperBound(int events, int trials, double logInverseDelta) {
        if (trials < 1 || events < 0 || events > trials) {
            throw new InputException("a bound needs 0 ≤ errors ≤ rows and a row, got " + events + " of " + trials);
        }
        return SafeSearch.leastAbove(0, 1, p -> logLowerTail(events, trials, p) < -logInverseDelta);
    }

    /** ln P(Binomial(trials, p) ≤ events), for p in [0, 1]. */
    public static double logLowerTail(int events, int trials, double p) {
        if (events < 0) {
            return Double.NEGATIVE_INFINITY;
        }
        if (events >= trials || p == 0) {
            return 0;
        }
        double logP = Math.log(p);
        double logQ = Math.log1p(-p);
        if (events < (trials + 1.0) * p) {
            return logTailBelowMode(events, trials, logP, logQ);
        }
        return Math.log1p(-Math.exp(logTailBelowMode(trials - events - 1, trials, logQ, logP)));
    }

    /** Below the mode the terms shrink towards zero events, so their sum relative to the first cannot overflow. */
    private static double logTailBelowMode(int events, int trials, double logP, double logQ) {
        double odds = Math.exp(logQ - logP);
        double term = 1;
        double sum = 1;
        for (int k = events; k > 0 && term > 1e-18 * sum; k--) {
            term *= odds * k / (trials - k + 1);
            sum += term;
        }
        return LogBinomialCoefficient.value(trials, events) + events * logP + (trials - events) * logQ + Math.log(sum);
    }

    /** The two-sided p-value of the exact sign test (McNemar), from the rows that only one of two models gets wrong. */
    public static double signTest(int onlyFirst, int onlySecond) {
        if (onlyFirst < 0 || onlySecond < 0) {
            throw new InputException("counts cannot be negative, got " + onlyFirst + " and " + onlySecond);
        }
        return Math.min(1, 2 * Math.exp(logLowerTail(Math.min(onlyFirst, onlySecond), onlyFirst + onlySecond, 0.5)));
    }
}
