package dev.mercer.certificate;

import dev.mercer.internal.statistics.BinaryKl;
import dev.mercer.internal.statistics.SafeSearch;
import dev.mercer.numeric.InputException;

/**
 * Upper bounds on the true mean μ of n independent losses in [0, 1] with sample mean x̄. Each is at least μ with
 * probability 1 − δ or more, and at most 1. Certificates use {@link #betting}; the others are for comparison.
 */
public final class MeanBounds {
    private MeanBounds() {}

    /**
     * The least over λ in (0, 1] of (1 − (δ·Π(1 − λXᵢ))^(1/n))/λ: the betting bound of Waudby-Smith and Ramdas (2024),
     * which stays valid with the bet λ chosen from the data (Ming, Shen and Wang 2026). The count n must be fixed in
     * advance; to watch a stream, use {@link Monitor}.
     */
    public static double betting(Losses losses, Delta delta) {
        double price = delta.logInverse() / losses.count();
        return Math.min(1, SafeSearch.leastOverBets(bet -> -Math.expm1(losses.meanLogReturn(bet) - price) / bet));
    }

    /** Hoeffding (1963): x̄ + √(ln(1/δ)/(2n)). */
    public static double hoeffding(Losses losses, Delta delta) {
        return Math.min(1, losses.mean() + hoeffdingDeviation(losses.count(), delta.logInverse()));
    }

    public static double hoeffdingDeviation(int count, double logInverseDelta) {
        return Math.sqrt(logInverseDelta / (2.0 * count));
    }

    /** Hoeffding (1963), Theorem 1: the largest q with kl(x̄, q) ≤ ln(1/δ)/n. */
    public static double binaryKl(Losses losses, Delta delta) {
        return BinaryKl.upperInverse(losses.mean(), delta.logInverse() / losses.count());
    }

    /** Maurer and Pontil (2009), Theorem 4: x̄ + √(2VL/n) + 7L/(3(n − 1)), with L = ln(2/δ) and sample variance V. */
    public static double empiricalBernstein(Losses losses, Delta delta) {
        int n = losses.count();
        if (n < 2) {
            throw new InputException("the empirical Bernstein bound needs at least 2 losses");
        }
        double level = delta.dividedBy(2).logInverse();
        double varianceTerm = Math.sqrt(2 * losses.variance() * level / n);
        double rangeTerm = 7 * level / (3.0 * (n - 1));
        return Math.min(1, losses.mean() + varianceTerm + rangeTerm);
    }

    /**
     * Cucker and Smale (2002), Theorem A, solved for μ with the variance taken at its largest, μ(1 − μ). The sample
     * variance in its place would not give a bound.
     */
    public static double theoremA(Losses losses, Delta delta) {
        double mean = losses.mean();
        double level = delta.dividedBy(2).logInverse();
        double linear = level * (4.0 / 3 - 2 * mean);
        double quadratic = losses.count() + 2 * level;
        double root = Math.sqrt(linear * linear + 2 * level * quadratic * mean * (1 - mean));
        return Math.min(1, mean + (linear + root) / quadratic);
    }
}
