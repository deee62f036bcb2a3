package dev.mercer.bench.validity;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RareEventsTest {
    private static final int RUNS = 6;

    @ParameterizedTest
    @ValueSource(doubles = {0.01, 0.5})
    void noClaimIsFalseMoreOftenThanDeltaAllows(double rate) {
        assertThat(RareEvents.valid(RareEvents.run(rate, RUNS, 0.95))).isTrue();
    }

    @Test
    void boundsOfAlmostNoConfidenceAreSeenToFail() {
        assertThat(RareEvents.run(0.2, RUNS, 0.001).stream().flatMap(Set::stream))
                .contains(
                        RareEvents.Claim.AUC,
                        RareEvents.Claim.RECALL,
                        RareEvents.Claim.PRECISION,
                        RareEvents.Claim.COST);
    }
}
