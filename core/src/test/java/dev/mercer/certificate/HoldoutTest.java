package dev.mercer.certificate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.internal.bounds.ClassError;
import dev.mercer.internal.sampling.Partition;
import dev.mercer.internal.sampling.Units;
import dev.mercer.numeric.InputException;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.BetaDistribution;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class HoldoutTest {
    private static final Delta DELTA = Delta.DEFAULT;

    @Test
    void binomialTailsMatchTheLibraryOnBothSidesOfTheMode() {
        for (int events : new int[] {0, 3, 59, 60, 61, 90, 199}) {
            double expected = BinomialDistribution.of(200, 0.3).cumulativeProbability(events);
            assertThat(Math.exp(Binomial.logLowerTail(events, 200, 0.3))).isCloseTo(expected, within(1e-11 * expected));
        }
    }

    @Test
    void theBoundsAreOrdered() {
        SplittableRandom random = new SplittableRandom(1);
        for (int run = 0; run < 100; run++) {
            double power = 0.2 + 8 * random.nextDouble();
            Losses losses = Losses.of(Draws.of(1 + 3 * run, () -> Math.pow(random.nextDouble(), power)));
            assertThat(MeanBounds.binaryKl(losses, DELTA))
                    .isBetween(MeanBounds.betting(losses, DELTA) - 1e-12, MeanBounds.hoeffding(losses, DELTA));
            Losses coins = Losses.of(Draws.coins(1 + 3 * run, 0.2, random));
            assertThat(MeanBounds.betting(coins, DELTA))
                    .isCloseTo(MeanBounds.binaryKl(coins, DELTA), within(1e-9))
                    .isGreaterThan(Binomial.upperBound((int) coins.sum(), coins.count(), DELTA) - 1e-12);
        }
    }

    @Test
    void theBettingBoundFailsWithProbabilityAtMostDeltaOnThreePointLaws() {
        int n = 40;
        double[][] laws = {{0.9, 0.02, 0.08}, {0.3, 0.6, 0.1}, {0.05, 0.15, 0.8}, {0.01, 0.92, 0.07}};
        for (double[] law : laws) {
            double failure = 0;
            for (int ones = 0; ones <= n; ones++) {
                for (int middles = 0; ones + middles <= n; middles++) {
                    double[] sample = new double[n];
                    Arrays.fill(sample, 0, ones, 1);
                    Arrays.fill(sample, ones, ones + middles, 0.3);
                    if (MeanBounds.betting(Losses.of(sample), DELTA) < 0.3 * law[1] + law[2]) {
                        failure += BinomialDistribution.of(n, law[2]).probability(ones)
                                * BinomialDistribution.of(n - ones, law[1] / (law[0] + law[1]))
                                        .probability(middles);
                    }
                }
            }
            assertThat(failure).isBetween(1e-4, DELTA.value());
        }
    }

    @Test
    void groupsCountOnceWhateverTheirSize() {
        Outcomes outcomes =
                new Outcomes(new double[] {1, 1, 1, 0, 0, 0}, new double[6], Units.ofGroups(Partition.of(new int[] {
                    7, 7, 7, 7, -2, 40
                })));
        Certificate.Guarantee guarantee = Holdout.certify(new Measure.ErrorRate(), outcomes, DELTA);
        assertThat(guarantee.units()).isEqualTo(3);
        assertThat(guarantee.observed()).isEqualTo(0.25);
        assertThat(guarantee.bound()).isEqualTo(MeanBounds.betting(Losses.of(0.75, 0, 0), DELTA));
        assertThat(guarantee.toString()).startsWith("95% sure: on new groups");
    }

    @Test
    void aPredictionThatIsNotANumberCountsAsTheWorstError() {
        Outcomes outcomes = Outcomes.of(new double[] {Double.NaN, Double.NaN}, new double[] {0, 1});
        for (Measure.Bounded measure :
                List.of(new Measure.ErrorRate(), new Measure.CappedRmse(2), new Measure.RangedRmse(0, 3))) {
            assertThat(Holdout.certify(measure, outcomes, DELTA).vacuous()).isTrue();
        }
    }

    @Test
    void aPrintedBoundIsRoundedUp() {
        // 1 − 0.05^(1/100) = 0.0295130…
        Outcomes flawless = Outcomes.of(new double[100], new double[100]);
        assertThat(Holdout.certify(new Measure.ErrorRate(), flawless, DELTA).toString())
                .endsWith("at most 0.02952");
    }

    @Test
    void classesShareDelta() {
        double[] actual =
                IntStream.range(0, 100).mapToDouble(row -> row < 10 ? 1 : 0).toArray();
        List<ClassError> errors = ClassError.of(Outcomes.of(new double[100], actual), 3, DELTA);
        assertThat(errors.get(0).rate().bound()).isCloseTo(1 - Math.pow(0.05 / 3, 1.0 / 90), within(1e-12));
        assertThat(errors.get(1)).isEqualTo(new ClassError(1, 10, new Certificate.Share(1, 1)));
        assertThat(errors.get(2)).isEqualTo(new ClassError(2, 0, new Certificate.Share(0, 1)));
    }

    @Test
    void thePacRankIsTheLeastWhoseCoverageIsSureEnough() {
        for (int rows : new int[] {30, 77, 500, 10_000}) {
            int rank = Conformal.pacRank(rows, Coverage.DEFAULT, DELTA).orElseThrow();
            assertThat(BetaDistribution.of(rank, rows + 1 - rank).cumulativeProbability(0.9))
                    .isLessThan(0.05);
            assertThat(BetaDistribution.of(rank - 1, rows + 2 - rank).cumulativeProbability(0.9))
                    .isGreaterThan(0.05);
        }
    }

    @Test
    void thresholdsAreFiniteFromExactlyTheRowsNeeded() {
        for (double share : new double[] {0.3, 0.5, 0.82, 0.9, 0.99}) {
            Coverage coverage = new Coverage(share);
            int pac = (int) Conformal.pacRowsNeeded(coverage, DELTA);
            int marginal = (int) Conformal.marginalRowsNeeded(coverage);
            assertThat(Conformal.pacThreshold(new double[pac], coverage, DELTA)).isZero();
            assertThat(Conformal.pacThreshold(new double[pac - 1], coverage, DELTA))
                    .isInfinite();
            assertThat(Conformal.marginalThreshold(new double[marginal], coverage))
                    .isZero();
            assertThat(Conformal.marginalThreshold(new double[marginal - 1], coverage))
                    .isInfinite();
        }
    }

    @Test
    void eachRowOfAGroupIsDrawnEquallyOften() {
        Units units = Units.ofGroups(Partition.of(new int[] {5, 9, 5, 5}));
        int[] drawn = new int[4];
        for (int seed = 0; seed < 3000; seed++) {
            Arrays.stream(units.oneRowEach(seed)).forEach(row -> drawn[row]++);
        }
        assertThat(drawn[1]).isEqualTo(3000);
        assertThat(List.of(drawn[0], drawn[2], drawn[3]))
                .allSatisfy(count -> assertThat(count).isBetween(900, 1100));
    }

    @Test
    void badValuesAreRefused() {
        List<ThrowingCallable> calls = List.of(
                Losses::of,
                () -> Losses.of(0.5, Double.NaN),
                () -> Losses.of(1.01),
                () -> Delta.ofConfidence(95),
                () -> new Delta(Double.NaN),
                () -> new Coverage(1),
                () -> new Measure.CappedRmse(0),
                () -> new Measure.RangedRmse(3, 3),
                () -> Binomial.upperBound(0, 0, DELTA),
                () -> Outcomes.of(new double[1], new double[] {Double.NaN}),
                () -> Conformal.marginalThreshold(new double[] {Double.NaN}, Coverage.DEFAULT));
        assertThat(calls).allSatisfy(call -> assertThatThrownBy(call).isInstanceOf(InputException.class));
    }
}
