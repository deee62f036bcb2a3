package dev.mercer.model;

import static dev.mercer.model.Samples.FIXED;
import static dev.mercer.model.Samples.blobs;
import static dev.mercer.model.Samples.curve;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.certificate.Certificate;
import dev.mercer.certificate.Comparison.Winner;
import dev.mercer.certificate.Measure;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ContestTest {
    private static final Table ROWS = curve(1200, 1);
    private static final Table FIRST_THIRD = ROWS.select(Indices.range(0, 400));
    private static final Model GOOD = FIXED.lengthScale(0.8).holdout(0).fit(FIRST_THIRD);
    private static final Model POOR = FIXED.lambda(1).holdout(0).fit(ROWS.select(Indices.range(300, 600)));
    private static final Terms TERMS = Terms.defaults();

    @Test
    void rowsThatEitherModelWasTrainedOnAreCountedAndLeftOut() {
        Contest contest = Contest.of(Contender.of(POOR), Contender.of(GOOD), ROWS, TERMS);
        assertThat(contest.first().rowsSeenInTraining()).isEqualTo(300);
        assertThat(contest.second().rowsSeenInTraining()).isEqualTo(400);
        assertThat(contest.winner()).isEqualTo(Winner.SECOND);
        Contest fresh =
                Contest.of(Contender.of(POOR), Contender.of(GOOD), ROWS.select(Indices.range(600, 1200)), TERMS);
        assertThat(contest.comparison()).isEqualTo(fresh.comparison());
    }

    @Test
    void trainingRowsAloneNameNoWinner() {
        Contest contest = Contest.of(Contender.of(GOOD), Contender.of(POOR), FIRST_THIRD, TERMS);
        assertThat(contest.comparison()).isEmpty();
        assertThat(contest.winner()).isEqualTo(Winner.UNDECIDED);
        assertThat(contest.obstacle().orElseThrow()).contains("trained on every one");
    }

    @Test
    void aGroupGoesWithAnyOfItsRowsThatTrainedAModel() {
        Table grouped = ROWS.with(TextColumn.of("site", cells(1200, row -> "s" + (row < 700 ? row % 100 : row / 5))));
        Contest contest = Contest.of(Contender.of(GOOD), Contender.of(POOR), grouped, TERMS.withGroup("site"));
        assertThat(contest.rows()).isEqualTo(500);
        assertThat(contest.comparison().orElseThrow().units()).isEqualTo(100);
    }

    @Test
    void aSeriesNamesNoWinner() {
        assertThat(Contest.of(Contender.of(GOOD), Contender.of(POOR), curve(500, 2), TERMS.withTime("idle"))
                        .comparison())
                .isEmpty();
    }

    @Test
    void outsidePredictionsStayWithTheirRowsWhenTargetsAreMissing() {
        Table rows = Samples.mapped(curve(600, 3), "y", y -> y > 2 ? Double.NaN : y);
        double[] truth = rows.numbers("y").values();
        Contest contest = Contest.of(Contender.of(GOOD), numbers(600, row -> truth[row] + 0.01), rows, TERMS);
        assertThat(contest.second().error()).isCloseTo(0.01, within(1e-12));
        assertThat(contest.measure()).isEqualTo(GOOD.measure(contest.rows()).orElseThrow());
    }

    @Test
    void outsideNumbersNeedADeclaredCap() {
        OutsidePredictions zeros = numbers(1200, row -> 0);
        Terms terms = TERMS.withTarget("y");
        assertThatThrownBy(() -> zeros.certify(ROWS, terms)).hasMessageContaining("cap()");
        assertThatThrownBy(() -> Contest.of(zeros, zeros, ROWS, terms)).hasMessageContaining("cap()");
        double[] truth = ROWS.numbers("y").values();
        Certificate certificate = numbers(1200, row -> truth[row] - 1)
                .certify(ROWS, terms.withMeasure(new Measure.CappedRmse(2)))
                .certificate();
        // With every loss 1/4, the betting bound is 1 − (3/4)·δ^(1/n), at four fifths of δ.
        assertThat(((Certificate.Guarantee) certificate).bound())
                .isCloseTo(2 * Math.sqrt(1 - 0.75 * Math.pow(0.04, 1.0 / 1200)), within(1e-9));
    }

    @Test
    void aCapHasNoSayOverOutsideLabels() {
        double[] labels = IntStream.range(0, 200).mapToDouble(row -> row % 2).toArray();
        Table rows = Table.of(new double[200][1]).with(NumberColumn.of("y", labels));
        OutsidePredictions zeros = numbers(200, row -> 0);
        Terms terms = TERMS.withTarget("y").withTask(Task.CLASSIFICATION).withIndependent(true);
        Assessment capped = zeros.certify(rows, terms.withMeasure(new Measure.CappedRmse(2)));
        assertThat(capped.error()).isEqualTo(0.5);
        assertThat(capped.certificate()).isEqualTo(zeros.certify(rows, terms).certificate());
    }

    @Test
    void outsideLabelsAreMatchedByNameAndStrangeOnesAreErrors() {
        Table rows = blobs(100, 3, 2, 4);
        String[] guesses =
                cells(100, row -> row < 5 ? "other" : rows.column("y").text(row));
        Certificate certificate = OutsidePredictions.of(Table.of(TextColumn.of("y", guesses)))
                .certify(rows, TERMS.withTarget("y"))
                .certificate();
        assertThat(((Certificate.Guarantee) certificate).bound()).isCloseTo(0.10225337764327451, within(1e-12));
    }

    @Test
    void predictionsThatDoNotFitTheRowsAreRefused() {
        Terms terms = TERMS.withTarget("y");
        Table rows = blobs(100, 2, 2, 5);
        assertThatThrownBy(() -> numbers(99, row -> 1).certify(rows, terms)).hasMessageContaining("99 predictions");
        assertThatThrownBy(() -> numbers(100, row -> row / 100.0).certify(rows, terms))
                .hasMessageContaining("compare probabilities");
        assertThatThrownBy(() -> numbers(100, row -> row == 7 ? Double.NaN : 1).certify(rows, terms))
                .hasMessageContaining("row 8");
        assertThatThrownBy(() -> Contest.of(
                        Contender.of(GOOD), Contender.of(FIXED.target("b").fit(FIRST_THIRD)), ROWS, TERMS))
                .hasMessageContaining("same target");
    }

    private static OutsidePredictions numbers(int rows, IntToDoubleFunction value) {
        return OutsidePredictions.of(Table.of(NumberColumn.of(
                "prediction", IntStream.range(0, rows).mapToDouble(value).toArray())));
    }

    private static String[] cells(int rows, IntFunction<String> cell) {
        return IntStream.range(0, rows).mapToObj(cell).toArray(String[]::new);
    }
}
