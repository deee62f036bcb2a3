package dev.mercer.bench.validity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.table.Table;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LifetimeTest {
    private static final int RUNS = 10;

    @ParameterizedTest
    @EnumSource(HiddenLaw.class)
    void noClaimIsFalseMoreOftenThanDeltaAllows(HiddenLaw law) {
        List<Lifetime> lives = Lifetime.run(law, RUNS, Lifetime.Handling.DEFAULT);

        assertThat(Lifetime.valid(lives)).as("%s", lives).isTrue();
        // No claim can be false if none is made.
        int fits = law == HiddenLaw.SHUFFLED_SERIES ? 0 : RUNS;
        int later = law == HiddenLaw.NEAR_COPIES ? 0 : fits;
        assertThat(Stream.of(Lifetime.Claim.FIT_ERROR, Lifetime.Claim.CERTIFY_ERROR, Lifetime.Claim.COMPARE))
                .map(claim -> (int) Lifetime.count(lives, Lifetime::made, claim))
                .containsExactly(fits, later, later);
    }

    /** Independent rows are chosen by their values, and dependent ones are taken for independent. */
    @ParameterizedTest
    @EnumSource(HiddenLaw.class)
    void theWrongReadingFails(HiddenLaw law) {
        Lifetime.Handling leaky =
                new Lifetime.Handling(law.independent() ? LifetimeTest::distinct : UnaryOperator.identity(), true);

        assertThat(Lifetime.valid(Lifetime.run(law, RUNS, leaky))).isFalse();
    }

    private static Table distinct(Table rows) {
        Set<List<String>> seen = new HashSet<>();
        return rows.select(Indices.where(
                rows.rows(),
                row -> seen.add(
                        rows.columns().stream().map(column -> column.text(row)).toList())));
    }
}
