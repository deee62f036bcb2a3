package dev.mercer.certificate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import org.apache.commons.statistics.distribution.BinomialDistribution;

/** Seeded simulation for the tests of validity. */
final class Draws {
    private Draws() {}

    static double[] of(int count, DoubleSupplier draw) {
        return DoubleStream.generate(draw).limit(count).toArray();
    }

    static double[] coins(int count, double chance, SplittableRandom random) {
        return of(count, () -> random.nextDouble() < chance ? 1 : 0);
    }

    static int count(int runs, Predicate<SplittableRandom> event) {
        SplittableRandom random = new SplittableRandom(runs);
        int count = 0;
        for (int run = 0; run < runs; run++) {
            count += event.test(random) ? 1 : 0;
        }
        return count;
    }

    /** A one-sided binomial test, at 0.001, that the failure's chance is at most δ. */
    static void assertRare(int runs, Delta delta, Predicate<SplittableRandom> failure) {
        int allowed = BinomialDistribution.of(runs, delta.value()).inverseSurvivalProbability(0.001);
        assertThat(count(runs, failure)).isLessThanOrEqualTo(allowed);
    }
}
