package dev.mercer.internal.sampling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.internal.sampling.Splitter.Split;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SplitterTest {
    @Test
    void everyRowIsEquallyLikelyToBeHeldOut() {
        int[] times = new int[10];
        for (int seed = 0; seed < 5000; seed++) {
            Split split = Splitter.split(Sampling.independent(10), 2, Purpose.HOLD_OUT.random(seed));
            assertThat(split.kept()).hasSize(8).doesNotContain(split.heldOut());
            Arrays.stream(split.heldOut()).forEach(row -> times[row]++);
        }
        // Binomial(5000, 0.2) has mean 1000 and deviation 28.
        assertThat(Arrays.stream(times)).allMatch(count -> Math.abs(count - 1000) < 110);
    }

    @Test
    void noGroupIsOnBothSidesOfAnySplit() {
        Sampling patients = Sampling.independent(600)
                .withGroups(IntStream.range(0, 600).map(row -> 7 * (row % 30)).toArray());
        Sampling visits =
                patients.withTimes(IntStream.range(0, 600).asDoubleStream().toArray());
        for (Sampling sampling : List.of(patients, visits)) {
            List<Split> splits = new ArrayList<>(Splitter.folds(sampling, 4, Purpose.HOLD_OUT.random(1)));
            splits.add(Splitter.split(sampling, 120, Purpose.HOLD_OUT.random(1)));
            assertThat(splits).hasSize(5);
            for (Split split : splits) {
                assertThat(Arrays.stream(split.kept()).map(row -> row % 30).toArray())
                        .doesNotContain(Arrays.stream(split.heldOut())
                                .map(row -> row % 30)
                                .toArray());
            }
            assertThat(splits.get(4).heldOut()).hasSize(120);
        }
    }

    @Test
    void theLatestRowsAreHeldOutWithTheirTies() {
        Sampling days = Sampling.independent(8).withTimes(new double[] {5, 1, 4, 2, 4, 3, 4, 0});
        assertThat(Splitter.split(days, 3, Purpose.HOLD_OUT.random(0)).heldOut())
                .containsExactly(0, 2, 4, 6);
        for (Split fold : Splitter.folds(days, 3, Purpose.HOLD_OUT.random(0))) {
            assertThat(Arrays.stream(fold.kept()).mapToDouble(days::time).max().orElseThrow())
                    .isLessThan(Arrays.stream(fold.heldOut())
                            .mapToDouble(days::time)
                            .min()
                            .orElseThrow());
        }
    }

    @Test
    void foldsHoldOutEachRowOnce() {
        assertThat(Splitter.folds(Sampling.independent(23), 5, Purpose.HOLD_OUT.random(3)).stream()
                        .flatMapToInt(fold -> Arrays.stream(fold.heldOut()))
                        .sorted()
                        .toArray())
                .isEqualTo(IntStream.range(0, 23).toArray());
    }

    @Test
    void noTwoPurposesOrNeighbouringSeedsShareNumbers() {
        List<SplittableRandom> streams = new ArrayList<>();
        for (long seed = 0; seed < 8; seed++) {
            for (Purpose purpose : Purpose.values()) {
                streams.addAll(List.of(purpose.random(seed), purpose.random(seed, 0), purpose.random(seed, 1)));
            }
        }

        assertThat(streams.stream().flatMapToLong(stream -> stream.longs(100)).boxed())
                .doesNotHaveDuplicates();
    }

    @Test
    void aSeedHoldsOutTheRowsThatTheFirstReleaseDid() {
        Split split = Splitter.split(Sampling.independent(30), 6, Purpose.HOLD_OUT.random(7));

        assertThat(split.heldOut()).containsExactly(4, 9, 10, 14, 17, 29);
    }
}
