package dev.mercer.model;

import static dev.mercer.model.Samples.FIXED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.certificate.Certificate.Guarantee;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.model.Assessment.ClassResult;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Intervals, probabilities and label sets. */
class UncertaintyTest {
    private static final Trainer SMOOTH =
            FIXED.drop(List.of("idle")).lengthScale(1).lambda(1e-4);

    @Test
    void intervalsThatFollowTheNoiseAreNarrowerThanConstantOnesOfTheSameCoverage() {

        Model model = SMOOTH.fit(Samples.curve(1500, 1, Samples::fan));
        assertThat(widthAgainstConstant(model, Samples.curve(10_000, 2, Samples::fan)))
                .isLessThan(0.9);
        Predictions calm = model.predict(Map.of("a", -0.8, "b", 0));
        Predictions wild = model.predict(Map.of("a", 0.8, "b", 0));
        assertThat((wild.upper(0) - wild.lower(0)) / (calm.upper(0) - calm.lower(0)))
                .isBetween(4.0, 8.0);
    }

    @Test
    void evenNoiseGivesIntervalsOfOneWidth() {
        assertThat(widthAgainstConstant(SMOOTH.fit(Samples.curve(800, 1)), Samples.curve(5000, 2)))
                .isCloseTo(1, within(0.02));
    }

    private static double widthAgainstConstant(Model model, Table fresh) {
        Predictions p = model.predict(fresh);
        double[] y = fresh.numbers("y").values();
        double[] errors = new double[y.length];
        double width = 0;
        int covered = 0;
        for (int row = 0; row < y.length; row++) {
            errors[row] = Math.abs(y[row] - p.value(row));
            width += (p.upper(row) - p.lower(row)) / y.length;
            covered += p.lower(row) <= y[row] && y[row] <= p.upper(row) ? 1 : 0;
        }
        Arrays.sort(errors);
        return width / (2 * errors[covered - 1]);
    }

    @Test
    void probabilitiesAreNearTheTrueOnesAndTheLabelHasTheLargest() {
        Model model = FIXED.fit(Samples.blobs(1200, 4, 1.5, 1));
        Table fresh = Samples.mapped(Samples.blobs(2000, 4, 1.5, 2), "a", a -> a > 3.5 ? 100 * a : a);
        Predictions p = model.predict(fresh);
        double distance = 0;
        for (int row = 0; row < fresh.rows(); row++) {
            double a = fresh.numbers("a").get(row);
            double b = fresh.numbers("b").get(row);
            double[] odds = {Math.exp(1.5 * a), Math.exp(1.5 * b), Math.exp(-1.5 * a), Math.exp(-1.5 * b)};
            double[] stated = p.probabilities(row);
            for (int code = 0; code < 4 && !p.farOutside(row); code++) {
                distance +=
                        Math.abs(stated[code] - odds[code] / Arrays.stream(odds).sum()) / 2 / fresh.rows();
            }
            assertThat(Arrays.stream(stated).sum()).isCloseTo(1, within(1e-12));
            assertThat(p.probability(row, p.code(row)))
                    .isEqualTo(Arrays.stream(stated).max().orElseThrow());
            assertThat(p.set(row)).contains(p.label(row));
        }
        assertThat(distance).isLessThan(0.05);
    }

    @Test
    void wellSeparatedClassesGetSetsOfOneLabelAndConfidentProbabilities() {
        Model model = FIXED.fit(Samples.blobs(300, 3, 8, 1));
        Predictions p = model.predict(Samples.blobs(200, 3, 8, 2));
        for (int row = 0; row < p.rows(); row++) {
            assertThat(p.set(row)).containsExactly(p.label(row));
            assertThat(p.probability(row, p.code(row))).isBetween(0.9, 0.99999);
        }
    }

    @Test
    void twelveHeldOutRowsGuaranteeNoFiniteIntervalAt99Percent() {
        Table rows = Samples.curve(60, 1);
        Model model = FIXED.holdout(0.2).coverage(0.99).fit(rows);
        assertThat(model.provenance().heldOutRows()).isEqualTo(12);
        assertThat(model.assessment().coverage().guaranteed()).isFalse();
        assertThat(model.predict(rows).upper(0)).isEqualTo(Double.POSITIVE_INFINITY);
        assertThat(model.notes()).anyMatch(note -> note.contains("at least 299 held-out rows, and there are 12"));
    }

    @Test
    void aDefaultHoldOutThatIsTooSmallForTheCoverageGivesEstimatedIntervals() {
        Model model = FIXED.coverage(0.99).fit(Samples.curve(300, 1));
        assertThat(model.certificate().kind()).isEqualTo("guarantee");
        assertThat(model.assessment().coverage().guaranteed()).isFalse();
        assertThat(model.assessment().coverage().meanSize()).isFinite();
        assertThat(model.notes()).anyMatch(note -> note.contains("299") && note.contains("estimate"));
    }

    @Test
    void aClassWithOneRowFitsAndCountsAsAnErrorWhenHeldOut() {
        Table rows = Samples.blobs(200, 2, 8, 1);
        Fit clean = FIXED.run(rows);
        assertThat(clean.model().certificate().observed()).isZero();
        int heldOut = clean.heldOut().rowNumber(0) - 1;
        Model unseen = FIXED.fit(relabelled(rows, heldOut));
        assertThat(unseen.labels()).containsExactly("c0", "c1");
        assertThat(unseen.certificate().observed()).isEqualTo(1.0 / 40);
        assertThat(unseen.assessment().coverage().guaranteed()).isFalse();
        assertThat(FIXED.holdout(0).fit(relabelled(rows, heldOut)).labels()).containsExactly("c0", "c1", "lone");
    }

    private static Table relabelled(Table rows, int lone) {
        String[] labels = new String[rows.rows()];
        Arrays.setAll(labels, row -> row == lone ? "lone" : rows.column("y").text(row));
        return rows.without(List.of("y")).with(TextColumn.of("y", labels));
    }

    @Test
    void coverageForEachClassReachesTheRareOne() {
        Table rows = unbalanced(Samples.blobs(4000, 2, 0.7, 1));
        Table fresh = unbalanced(Samples.blobs(8000, 2, 0.7, 2));
        Trainer trainer = FIXED.holdout(0.7);
        Assessment overall = trainer.fit(rows).certify(fresh);
        assertThat(overall.classes().get(1).covered()).as("by default too").isGreaterThan(0.9);
        assertThat(overall.baseline()).isCloseTo(1 / 11.0, within(0.015));
        ClassResult rare = overall.classes().get(1);
        assertThat(rare.bound().orElseThrow()).isGreaterThan(rare.error()).isLessThan(rare.error() + 0.08);
        Assessment perClass = trainer.coveragePerClass(true).fit(rows).certify(fresh);
        assertThat(perClass.classes()).allMatch(result -> result.covered() >= 0.9);
        assertThat(perClass.coverage().meanSize()).isLessThan(1.9);
    }

    private static Table unbalanced(Table rows) {
        return rows.select(Arrays.stream(Indices.range(0, rows.rows()))
                .filter(row -> rows.column("y").text(row).equals("c0") || row % 10 == 0)
                .toArray());
    }

    @Test
    void aDeclaredRangeClipsAndCertifiesThePlainRmse() {
        Table rows = Samples.mapped(Samples.curve(400, 1), "y", y -> Math.max(-1, Math.min(1, y)));
        Model model = FIXED.range(-1, 1).fit(rows);
        Predictions p = model.predict(rows);
        assertThat(model.certificate().measure().key()).isEqualTo("rmse");
        assertThat(((Guarantee) model.certificate()).bound())
                .isGreaterThan(model.assessment().error());
        assertThat(p.values()).contains(-1, 1);
        assertThat(Indices.range(0, 400))
                .matches(all -> Arrays.stream(all).allMatch(row -> p.lower(row) >= -1 && p.upper(row) <= 1));
        assertThatThrownBy(() -> FIXED.range(-1, 0.5).fit(rows)).hasMessageContainingAll("row ", "declared range");
    }
}
