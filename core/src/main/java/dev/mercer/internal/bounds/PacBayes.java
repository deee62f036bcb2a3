package dev.mercer.internal.bounds;

import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Losses;
import dev.mercer.certificate.RidgeSystem;
import dev.mercer.internal.statistics.BinaryKl;
import dev.mercer.numeric.InputException;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.NormalDistribution;

/**
 * The PAC-Bayes-kl bound for a Gaussian process (Seeger 2002; Maurer 2004; Reeb et al. 2018). It is about a function
 * <em>drawn</em> from the posterior; the posterior mean, which is the ridge fit, errs at most twice as often.
 *
 * <p>The prior is the process with covariance amplitude·K and noise amplitude·ridge, conditioned on the system's first
 * {@code priorRows} rows, and the bound counts the other rows. The kernel and amplitude must be fixed without those
 * others, or be among candidates listed without them. With no prior rows the ridge may be tuned freely.
 */
public record PacBayes(RidgeSystem posterior, double amplitude, int priorRows) {
    /** Maurer's constant 2√m is proved from here on. */
    public static final int LEAST_ROWS = 8;

    private static final NormalDistribution NORMAL = NormalDistribution.of(0, 1);

    public PacBayes {
        if (!(amplitude > 0) || priorRows < 0 || posterior.rows() - priorRows < LEAST_ROWS) {
            throw new InputException(
                    "the PAC-Bayes bound needs a positive amplitude and at least " + LEAST_ROWS + " rows");
        }
    }

    /** The Kullback-Leibler divergence of the posterior from the prior. */
    public double divergence() {
        double twice = 0;
        for (int row = priorRows; row < posterior.rows(); row++) {
            twice += posterior.divergence(row, amplitude);
        }
        return Math.max(0, twice / 2);
    }

    /** For targets ±1: each counted row's chance that a drawn function has the wrong sign. */
    public Losses signErrors() {
        return Losses.of(IntStream.range(priorRows, posterior.rows())
                .mapToDouble(row -> chanceBelow(-posterior.sign(row) * posterior.fitted(row), row))
                .toArray());
    }

    /** With probability at least 1 − δ, the true mean of the losses is at most kl⁻¹(x̄, (KL + ln(2T√m/δ))/m). */
    public double bound(Losses losses, int candidates, Delta delta) {
        int m = losses.count();
        double level = delta.dividedBy(candidates).logInverse();
        double price = divergence() + Math.log(2 * Math.sqrt(m)) + level;
        return BinaryKl.upperInverse(losses.mean(), price / m);
    }

    /** The chance that the drawn function's deviation from its mean at a row is at most {@code level}. */
    public double chanceBelow(double level, int row) {
        double variance = posterior.variance(row, amplitude);
        if (variance > 0) {
            return NORMAL.cumulativeProbability(level / Math.sqrt(variance));
        }
        return level >= 0 ? 1 : 0;
    }
}
