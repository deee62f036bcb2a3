package dev.mercer.internal.ranking;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.certificate.Decision;
import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Ranking;
import dev.mercer.internal.encoding.Labels;
import dev.mercer.internal.response.ClassResponse;
import dev.mercer.internal.sampling.Partition;
import dev.mercer.internal.sampling.Units;
import dev.mercer.internal.uncertainty.Answers;
import dev.mercer.internal.uncertainty.Cutoff;
import dev.mercer.internal.uncertainty.Scored;
import dev.mercer.internal.uncertainty.Uncertainty;
import dev.mercer.numeric.Matrix;
import dev.mercer.table.ColumnType;
import dev.mercer.table.Field;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The expected figures are from scikit-learn 1.x and SciPy, on the same 300 rows, whose scores take 23 values. */
class RankerTest {
    private static final Labels LABELS = new Labels(List.of("no", "yes"));

    private static Scored rows(Units units) {
        Matrix chances = new Matrix(300, 2);
        double[] actual = new double[300];
        for (int row = 0; row < 300; row++) {
            double score = row * 37 % 23 / 22.0;
            chances.set(row, 0, 1 - score);
            chances.set(row, 1, score);
            actual[row] = row * 53 % 101 / 101.0 < 0.05 + 0.5 * score * score ? 1 : 0;
        }
        ClassResponse target = new ClassResponse(new Field("y", ColumnType.TEXT), LABELS);
        return new Scored(
                new Answers.Labelled(target, new Uncertainty.Unknown(), target.answers(chances), chances),
                actual,
                units);
    }

    private static final Scored ROWS = rows(Units.ofRows(300));

    @Test
    void figuresMatchScikitLearnsWithTies() {
        Ranker ranker = new Ranker(ROWS, List.of(ROWS), LABELS);
        Ranking ranking = ranker.ranking(1, Delta.DEFAULT).orElseThrow();
        assertThat(ranking.auc()).isCloseTo(0.7436868686868687, within(1e-14));
        assertThat(ranking.averagePrecision()).isCloseTo(0.42443615534451556, within(1e-14));
        assertThat(ranking.aucAtLeast().orElseThrow()).isBetween(0.55, 0.71);
        assertThat(ROWS.brier().mean()).isCloseTo(0.25280303030303025, within(1e-14));

        Decision decision = ranker.decision(new Cutoff(new Decision.Costs(1, 10), 1, 0.5), OptionalDouble.empty());
        assertThat(decision.precision()).isCloseTo(0.34615384615384615, within(1e-14));
        assertThat(decision.recall()).isCloseTo(0.8181818181818182, within(1e-14));
        assertThat(decision.observed()).as("102 false alarms and 12 misses").isCloseTo(222.0 / 300, within(1e-14));
    }

    @Test
    void groupsCountEqually() {
        Scored grouped = rows(Units.ofGroups(Partition.of(IntStream.range(0, 300)
                .map(row -> row < 100 ? row : 100 + row / 7)
                .toArray())));
        Ranking ranking =
                new Ranker(grouped, List.of(), LABELS).ranking(1, Delta.DEFAULT).orElseThrow();
        assertThat(ranking.auc()).isCloseTo(0.7285376790803325, within(1e-14));
        assertThat(ranking.averagePrecision()).isCloseTo(0.4166530845529063, within(1e-14));
        assertThat(ranking.aucAtLeast()).isEmpty();
    }

    @Test
    void aRecallOfFourFifthsMayMissSevenOfSixtySixEvents() {
        Decider.Choice choice =
                new Decider(List.of(ROWS), 1, true, Delta.DEFAULT).choose(new Decision.Recall(0.8), ROWS);
        assertThat(choice.cutoff().threshold())
                .as("7/22, the eighth lowest, rounded down")
                .isEqualTo(0.318);
        assertThat(choice.bound()).hasValue(0.8);
        assertThat(choice.shortfall()).isEmpty();
    }

    @Test
    void anAimThatCannotBeHadSaysWhatCan() {
        Decider decider = new Decider(List.of(ROWS), 1, true, Delta.DEFAULT);
        Decider.Choice recall = decider.choose(new Decision.Recall(0.99), ROWS);
        assertThat(recall.bound().orElseThrow()).isCloseTo(Math.pow(0.05, 1.0 / 66), within(1e-12));
        assertThat(recall.shortfall().orElseThrow().toString())
                .contains("at least 299 rows", "there are 66", "about 1360 held-out rows");

        Decider.Choice precision = decider.choose(new Decision.Precision(0.9), ROWS);
        assertThat(precision.bound().orElseThrow()).isBetween(0.3, 0.45);
        assertThat(precision.shortfall().orElseThrow().toString()).contains("out of this model's reach");
        assertThat(decider.choose(new Decision.Precision(0.42), ROWS)
                        .shortfall()
                        .orElseThrow()
                        .toString())
                .contains("too few flagged rows");
        assertThat(decider.choose(new Decision.Precision(0.25), ROWS).bound()).hasValue(0.25);
    }
}
