package dev.mercer.certificate;

import dev.mercer.internal.sampling.Units;
import dev.mercer.numeric.InputException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.OptionalInt;

/**
 * Split conformal thresholds. For a score S(x, y) fixed from the training rows and a threshold q taken from the scores
 * of independent held-out rows, the prediction set is {y : S(x, y) ≤ q}. With groups, score {@link Units#oneRowEach}.
 * A threshold is infinite, which means the whole line or every label, when the rows are too few.
 */
public final class Conformal {
    private Conformal() {}

    /** Vovk (2012): with probability at least 1 − δ, this very threshold covers the wanted share of new rows. */
    public static double pacThreshold(double[] scores, Coverage coverage, Delta delta) {
        return orderStatistic(scores, pacRank(scores.length, coverage, delta));
    }

    /** Lei et al. (2018): covers the wanted share on average over held-out sets, so about half of them fall short. */
    public static double marginalThreshold(double[] scores, Coverage coverage) {
        return orderStatistic(scores, marginalRank(scores.length, coverage));
    }

    /** The least k with P(Binomial(n, 1 − α) ≤ k − 1) ≥ 1 − δ, counting from 1; empty if it would pass n. */
    public static OptionalInt pacRank(int rows, Coverage coverage, Delta delta) {
        double alpha = coverage.alpha();
        int tooLow = 0;
        int enough = rows + 1;
        while (enough - tooLow > 1) {
            int rank = (tooLow + enough) >>> 1;
            if (Binomial.logLowerTail(rows - rank, rows, alpha) <= -delta.logInverse()) {
                enough = rank;
            } else {
                tooLow = rank;
            }
        }
        return enough <= rows ? OptionalInt.of(enough) : OptionalInt.empty();
    }

    /** ⌈(n + 1)(1 − α)⌉, in decimal arithmetic since doubles can be off by one; empty if it passes n. */
    public static OptionalInt marginalRank(int rows, Coverage coverage) {
        long rank = BigDecimal.valueOf(coverage.value())
                .multiply(BigDecimal.valueOf(rows + 1L))
                .setScale(0, RoundingMode.CEILING)
                .longValue();
        return rank <= rows ? OptionalInt.of((int) rank) : OptionalInt.empty();
    }

    /** The fewest rows with a finite {@link #pacThreshold}. */
    public static long pacRowsNeeded(Coverage coverage, Delta delta) {
        return (long) Math.ceil(delta.logInverse() / -Math.log1p(-coverage.alpha()));
    }

    /** The fewest rows with a finite {@link #marginalThreshold}. */
    public static long marginalRowsNeeded(Coverage coverage) {
        BigDecimal covered = BigDecimal.valueOf(coverage.value());
        return covered.divide(BigDecimal.ONE.subtract(covered), 0, RoundingMode.CEILING)
                .longValue();
    }

    private static double orderStatistic(double[] scores, OptionalInt rank) {
        for (int i = 0; i < scores.length; i++) {
            if (Double.isNaN(scores[i])) {
                throw new InputException("score " + (i + 1) + " is not a number; give a row that cannot be covered +∞");
            }
        }
        if (rank.isEmpty()) {
            return Double.POSITIVE_INFINITY;
        }
        double[] sorted = scores.clone();
        Arrays.sort(sorted);
        return sorted[rank.getAsInt() - 1];
    }
}
