package dev.mercer.certificate;

import dev.mercer.internal.statistics.SafeSearch;
import dev.mercer.numeric.InputException;
import org.apache.commons.numbers.combinatorics.LogBinomialCoefficient;

/** Error bounds for a classifier that a deterministic rule rebuilds from few of its independent training rows. */
public final class Compression {
    private Compression() {}

    /**
     * Littlestone and Warmuth (1986); Graepel, Herbrich and Shawe-Taylor (2005). The classifier was built from
     * {@code kept} of the {@code rows} alone, however they were chosen, by one of {@code candidates} rules listed
     * beforehand, and errs on {@code errors} of the others. With probability at least 1 − δ its error rate is at most
     * the Clopper-Pearson bound on those others at level δ/(T·m·C(m, d)).
     */
    public static double anySubset(int rows, int kept, int errors, int candidates, Delta delta) {
        if (kept < 0 || kept >= rows || candidates < 1) {
            throw new InputException(
                    "compression needs a candidate and fewer kept rows than rows, got " + kept + " of " + rows);
        }
        double choices = Math.log(candidates) + Math.log(rows) + LogBinomialCoefficient.value(rows, kept);
        return Binomial.upperBound(errors, rows - kept, delta.logInverse() + choices);
    }

    /**
     * Campi and Garatti (2023), Theorem 4, which pays nothing for the choice of subset. It needs a rule that
     * <em>picks</em>: leaving out unpicked rows changes nothing, and a further row that the classifier gets wrong would
     * change the pick. With probability at least 1 − δ the error rate is at most the ε in (k/n, 1) at which
     * δ·P(Binomial(n, ε) &gt; k) = n·ε·P(Binomial(n, ε) = k), for k rows picked out of n.
     */
    public static double picked(int rows, int picked, Delta delta) {
        if (rows < 1 || picked < 0 || picked > rows) {
            throw new InputException(
                    "compression needs a row and at most all rows picked, got " + picked + " of " + rows);
        }
        double logFactor = Math.log(rows) + LogBinomialCoefficient.value(rows, picked) + delta.logInverse();
        return SafeSearch.leastAbove((double) picked / rows, 1, risk -> {
            double logMore = Math.log(-Math.expm1(Binomial.logLowerTail(picked, rows, risk)));
            return logMore > logFactor + (picked + 1) * Math.log(risk) + (rows - picked) * Math.log1p(-risk);
        });
    }
}
