package dev.mercer.certificate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.certificate.Comparison.Winner;
import dev.mercer.internal.bounds.Planning;
import dev.mercer.internal.sampling.Partition;
import dev.mercer.internal.sampling.Units;
import dev.mercer.internal.statistics.LearningCurve;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.junit.jupiter.api.Test;

/** Comparing, monitoring and planning. */
class DecisionsTest {
    private static final Delta DELTA = Delta.DEFAULT;
    private static final Monitor AT_A_TENTH = Monitor.start(0.1, DELTA);

    @Test
    void swappingTheModelsMirrorsTheComparison() {
        SplittableRandom random = new SplittableRandom(1);
        Outcomes good = Outcomes.of(Draws.of(4000, random::nextGaussian), new double[4000]);
        Outcomes poor = Outcomes.of(Draws.of(4000, () -> 2 * random.nextGaussian()), new double[4000]);
        Comparison forward = Comparison.of(new Measure.CappedRmse(10), good, poor, DELTA);
        Comparison backward = Comparison.of(new Measure.CappedRmse(10), poor, good, DELTA);
        assertThat(forward.winner()).isEqualTo(Winner.FIRST);
        assertThat(backward.winner()).isEqualTo(Winner.SECOND);
        assertThat(forward.difference().lower())
                .isEqualTo(-backward.difference().upper())
                .isBetween(-3.6, -3.0);
        assertThat(forward.difference().upper())
                .isEqualTo(-backward.difference().lower())
                .isBetween(-3.0, -2.4);
    }

    @Test
    void equallyGoodModelsAreRarelyToldApart() {
        Draws.assertRare(600, DELTA, random -> {
            Outcomes first = Outcomes.of(Draws.coins(200, 0.3, random), new double[200]);
            Outcomes second = Outcomes.of(Draws.coins(200, 0.3, random), new double[200]);
            return Comparison.of(new Measure.ErrorRate(), first, second, DELTA).winner() != Winner.UNDECIDED;
        });
    }

    @Test
    void oneLargeGroupDoesNotDecideAComparison() {
        int[] groups = IntStream.range(0, 60).map(row -> Math.max(row, 49)).toArray();
        double[] wrongInFirstGroup =
                IntStream.range(0, 60).mapToDouble(row -> row < 50 ? 1 : 0).toArray();
        Comparison comparison = Comparison.of(
                new Measure.ErrorRate(),
                new Outcomes(wrongInFirstGroup, new double[60], Units.ofGroups(Partition.of(groups))),
                new Outcomes(new double[60], new double[60], Units.ofGroups(Partition.of(groups))),
                DELTA);
        assertThat(comparison.winner()).isEqualTo(Winner.UNDECIDED);
        assertThat(comparison.signTest()).isEmpty();
    }

    @Test
    void falseAlarmsComeInAtMostOneRunOfTwenty() {
        int alarms = Draws.count(
                2000,
                random -> AT_A_TENTH
                        .after(Losses.of(Draws.coins(5000, 0.1, random)))
                        .alarmed());
        assertThat(alarms).isBetween(20, 100);
    }

    @Test
    void aDoubledErrorRateIsCaughtWithinAMedianOf150Rows() {
        SplittableRandom random = new SplittableRandom(2);
        long[] delays = LongStream.generate(() -> AT_A_TENTH
                        .after(Losses.of(Draws.coins(1000, 0.2, random)))
                        .alarmAt())
                .map(step -> step == 0 ? 1000 : step)
                .limit(1001)
                .sorted()
                .toArray();
        assertThat(delays[500]).isBetween(50L, 150L);
    }

    @Test
    void driftAfterALongGoodRunIsStillCaught() {
        SplittableRandom random = new SplittableRandom(3);
        Monitor calm = AT_A_TENTH.after(Losses.of(Draws.coins(100_000, 0.03, random)));
        assertThat(calm.alarmed()).isFalse();
        assertThat(calm.after(Losses.of(Draws.coins(1500, 0.2, random))).alarmed())
                .isTrue();
    }

    @Test
    void batchesMakeNoDifferenceAndAnAlarmStays() {
        double[] losses = new double[3000];
        Arrays.fill(losses, 0, 1000, 1);
        Monitor inTwo = AT_A_TENTH
                .after(Losses.of(Arrays.copyOf(losses, 700)))
                .after(Losses.of(Arrays.copyOfRange(losses, 700, 3000)));
        assertThat(inTwo).isEqualTo(AT_A_TENTH.after(Losses.of(losses)));
        assertThat(inTwo.evidence()).isFinite();
        assertThat(inTwo.alarmAt()).isEqualTo(4);
    }

    @Test
    void theAssuredRowsSucceedAsOftenAsPromised() {
        int rows = (int) Planning.withAssurance(0.05, 0.08, DELTA, new Delta(0.1));
        int mostErrors = IntStream.range(0, rows)
                .takeWhile(errors -> Binomial.upperBound(errors, rows, DELTA) <= 0.08)
                .max()
                .orElseThrow();
        assertThat(BinomialDistribution.of(rows, 0.05).cumulativeProbability(mostErrors))
                .isGreaterThan(0.9);
        assertThat(rows).isLessThan(4 * (int) Planning.givenMean(0.05, 0.08, DELTA));
        assertThat(Planning.withAssurance(0, 0.01, DELTA, new Delta(0.1))).isEqualTo(299);
    }

    @Test
    void aPowerLawIsRecoveredAndReadAtMostFourfoldOut() {
        LearningCurve curve = LearningCurve.fit(IntStream.of(50, 100, 200, 400, 800)
                .mapToObj(rows -> new LearningCurve.Point(rows, 0.2 + 9 * Math.pow(rows, -0.7)))
                .toList());
        assertThat(curve.at(3200)).isCloseTo(0.2 + 9 * Math.pow(3200, -0.7), within(1e-9));
        assertThatThrownBy(() -> curve.at(3201)).hasMessageContaining("3200");
    }

    @Test
    void aRisingCurveIsFlat() {
        LearningCurve curve = LearningCurve.fit(IntStream.rangeClosed(1, 5)
                .mapToObj(step -> new LearningCurve.Point(100 * step, step))
                .toList());
        assertThat(curve.at(2000)).isCloseTo(3, within(1e-12));
    }
}
