package dev.mercer.model;

import static dev.mercer.model.Samples.FIXED;
import static dev.mercer.model.Samples.blobs;
import static dev.mercer.model.Samples.curve;
import static dev.mercer.model.Samples.rare;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.certificate.Binomial;
import dev.mercer.certificate.Comparison;
import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Measure;
import dev.mercer.certificate.Subgroup;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RareEventsFitTest {
    private static final Trainer TRAINER = FIXED.lambda(0.01).centres(40).holdout(0.5);
    private static final Table TABLE = rare(6000, 1);
    private static final Table FRESH = rare(20_000, 2);
    private static final Fit FIT = TRAINER.recall(0.8).run(TABLE);
    private static final Model MODEL = FIT.model();

    @TempDir
    Path folder;

    private static double shareOf(String label, IntPredicate wanted) {
        int[] rows =
                Indices.where(FRESH.rows(), row -> FRESH.column("y").text(row).equals(label));
        return (double) Indices.filter(rows, wanted).length / rows.length;
    }

    @Test
    void theDecisionAndTheLabelSetsCatchTheRareClass() {
        Predictions predicted = Samples.load(Samples.bytes(MODEL)).predict(FRESH);
        assertThat(MODEL.positive()).hasValue("yes");
        assertThat(shareOf("yes", predicted::flag)).isBetween(0.8, 0.9);
        assertThat(shareOf("no", predicted::flag)).isLessThan(0.35);
        assertThat(shareOf("yes", row -> predicted.set(row).contains("yes"))).isBetween(0.9, 0.98);
        assertThat(MODEL.assessment().coverage().perClass()).isTrue();
    }

    @Test
    void theRowsThatChoseAThresholdBoundItNoBetterLater() {
        Fit fit = TRAINER.precision(0.3).run(TABLE);
        assertThat(fit.model().certify(fit.heldOut()).decision())
                .isEqualTo(fit.model().assessment().decision());
        assertThat(fit.model()
                        .evaluate(fit.heldOut())
                        .assess(new Delta(0.01), OptionalDouble.empty())
                        .decision()
                        .orElseThrow()
                        .bound())
                .isEmpty();
    }

    @Test
    void groupsAreCountedAndTimesGiveNoBound() {
        Table numbered = TABLE.with(NumberColumn.of(
                "n",
                IntStream.range(0, TABLE.rows())
                        .map(row -> row / 20)
                        .asDoubleStream()
                        .toArray()));
        Assessment grouped = TRAINER.group("n").recall(0.9).fit(numbered).assessment();
        assertThat(grouped.decision().orElseThrow().reached()).isFalse();
        assertThat(grouped.notes()).anyMatch(note -> note.contains("at least 29 groups"));

        Assessment timed = TRAINER.time("n").recall(0.8).fit(numbered).assessment();
        assertThat(timed.decision().orElseThrow().bound()).isEmpty();
        assertThat(timed.decision().orElseThrow().recall()).isBetween(0.8, 0.83);
        assertThat(timed.ranking().orElseThrow().aucAtLeast()).isEmpty();
    }

    @Test
    void settingsThatCannotApplyAreRefused() {
        assertThatThrownBy(() -> TRAINER.recall(0.8).precision(0.5).fit(TABLE))
                .hasMessageContaining("precision() does not go with recall()");
        assertThatThrownBy(() -> TRAINER.positive("maybe").fit(TABLE)).hasMessageContaining("'no'");
        assertThatThrownBy(() -> TRAINER.costs(1, 5).fit(curve(100, 1))).hasMessageContaining("regression");
        assertThatThrownBy(() -> TRAINER.recall(0.8).fit(blobs(300, 3, 2, 1))).hasMessageContaining("positive()");
        assertThatThrownBy(() -> TRAINER.recall(80)).hasMessageContaining("between 0 and 1");
    }

    @Test
    void ofThreeClassesEachIsRankedAndOneMayBeFlagged() {
        Assessment assessment =
                TRAINER.positive("C2").costs(1, 3).fit(blobs(600, 3, 2, 1)).assessment();
        assertThat(assessment.chances().orElseThrow().eachClass()).hasSize(3).allMatch(ranking -> ranking.auc() > 0.95);
        assertThat(assessment.chances().orElseThrow().logLoss()).isBetween(0.1, 0.35);
        assertThat(assessment.decision().orElseThrow().positive()).isEqualTo("c2");
        assertThat(assessment.decision().orElseThrow().threshold()).isEqualTo(0.25);
    }

    @Test
    void subgroupsPartTheRowsAndTheirBoundsHoldTogether() {
        Evaluation evaluation = MODEL.evaluate(FRESH);
        Predictions predicted = evaluation.predictions();
        Subgroup first = evaluation.by("kind").get(0);
        int[] rows = Indices.where(
                FRESH.rows(), row -> FRESH.column("kind").text(row).equals("k0"));
        int wrong = Indices.filter(
                        rows,
                        row -> !predicted.label(row).equals(FRESH.column("y").text(row)))
                .length;
        assertThat(first.value()).isEqualTo("k0");
        assertThat(first.observed()).isCloseTo((double) wrong / rows.length, within(1e-12));
        assertThat(first.bound().orElseThrow())
                .isCloseTo(Binomial.upperBound(wrong, rows.length, new Delta(0.05 / 6)), within(1e-12));

        List<Subgroup> bands = evaluation.by("a");
        assertThat(bands).hasSize(5).isSortedAccordingTo(Comparator.comparingDouble(Subgroup::events));
        assertThat(bands.stream().mapToInt(Subgroup::rows).sum()).isEqualTo(FRESH.rows());
    }

    @Test
    void probabilitiesAreComparedWhereErrorRatesTie() {
        double[] blurred =
                Matrices.map(FRESH.numbers("a").values(), a -> 0.08 + 0.01 * Math.sin(a) + 0.01 * Math.sin(40 * a));
        OutsidePredictions outside = OutsidePredictions.of(Table.of(NumberColumn.of("p", blurred)));
        for (Measure.Bounded measure : List.of(new Measure.Brier(), new Measure.Auc())) {
            Contest contest = Contest.of(
                    outside, Contender.of(MODEL), FRESH, Terms.defaults().withMeasure(measure));
            assertThat(contest.winner()).isEqualTo(Comparison.Winner.SECOND);
            assertThat(contest.comparison().orElseThrow().difference().observed())
                    .isCloseTo(contest.difference(), within(1e-12));
        }
        OutsidePredictions backwards =
                OutsidePredictions.of(Table.of(NumberColumn.of("p", Matrices.map(blurred, p -> 1 - p))));
        assertThatThrownBy(() -> Contest.of(
                        backwards,
                        outside,
                        FRESH,
                        Terms.defaults().withTarget("y").withMeasure(new Measure.Auc())))
                .hasMessageContaining("backwards");
    }

    @Test
    void labelledRowsRefuteARankingThatTheErrorRateHides() {
        Table useless = Samples.mapped(rare(3000, 3), "a", a -> Math.sin(1000 * a));
        assertThat(Watch.of(MODEL, folder.resolve("state")).feed(useless).alarms())
                .extracting(Watch.Alarm::about)
                .containsExactly("auc", "recall");
        assertThat(MODEL.evaluate(useless).refutations(Delta.DEFAULT))
                .extracting(Evaluation.Refutation::claim)
                .contains(Evaluation.Refutation.Claim.AUC, Evaluation.Refutation.Claim.RECALL);
    }

    @ParameterizedTest
    @CsvSource({"a, 0", "b, 0", "late, 0", "b, NaN", "a, 10", "b, 10", "late, 10"})
    void aDeadOrScaledColumnIsNamedWithinFiveHundredRows(String column, double factor) {
        Watch watch = Watch.of(MODEL, folder.resolve("state"));
        assertThat(watch.feedInputs(rare(2000, 4)).alarmed()).isFalse();
        List<Watch.Alarm> alarms = watch.feedInputs(Samples.mapped(rare(500, 5), column, cell -> factor * cell)
                        .without(List.of("y")))
                .alarms();
        assertThat(alarms.stream().flatMap(alarm -> alarm.column().stream())).containsExactly(column);
        assertThat(watch.feed(rare(2000, 4)).alarms())
                .as("the same rows, with their labels")
                .isEqualTo(alarms);
    }

    @Test
    void inputsThatAllDieAreNotTakenForCopies() {
        Table dead = rare(400, 6).without(List.of("kind")).with(TextColumn.of("kind", new String[400]));
        for (String column : List.of("a", "b", "late")) {
            dead = Samples.mapped(dead, column, cell -> 0);
        }
        assertThat(Watch.of(MODEL, folder.resolve("labelled")).feed(dead).alarmed())
                .isTrue();
        assertThat(Watch.of(MODEL, folder.resolve("unlabelled"))
                        .feedInputs(dead)
                        .alarms())
                .anyMatch(alarm -> alarm.finding().startsWith("'kind' is missing in 100%"));
    }

    @Test
    void unchangedRowsRaiseNoAlarmHoweverManyOrRepeated() {
        Watch watch = Watch.of(MODEL, folder.resolve("state"));
        assertThat(watch.feedInputs(rare(30, 8)
                                .select(IntStream.range(0, 600)
                                        .map(row -> row % 30)
                                        .toArray()))
                        .alarmed())
                .isFalse();
        assertThat(Watch.of(MODEL, folder.resolve("other"))
                        .feedInputs(rare(100_000, 7))
                        .alarmed())
                .isFalse();
        assertThat(Watch.of(MODEL, folder.resolve("third")).feedInputs(TABLE).alarmed())
                .isFalse();
    }
}
