package dev.mercer.model;

import static dev.mercer.model.Samples.AUTO;
import static dev.mercer.model.Samples.FIXED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mercer.certificate.Certificate;
import dev.mercer.certificate.Delta;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Sampling;
import dev.mercer.internal.uncertainty.Spread;
import dev.mercer.internal.uncertainty.Uncertainty;
import dev.mercer.model.Evaluation.Refutation;
import dev.mercer.numeric.Workers;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** No guarantee rests on rows that depend on the training rows. */
class DependenceTest {
    /** Twenty near-equal rows for each patient. The target is noise that only the patient's identity explains. */
    private static Table patients(int count, int first) {
        Random random = new Random(first);
        double[][] cells = new double[20 * count][];
        String[] names = new String[cells.length];
        for (int patient = 0; patient < count; patient++) {
            double[] own = random.doubles(3).toArray();
            own[2] = random.nextGaussian();
            for (int row = patient; row < cells.length; row += count) {
                cells[row] = Arrays.stream(own)
                        .map(x -> x + 1e-3 * random.nextGaussian())
                        .toArray();
                names[row] = "p" + (first + patient);
            }
        }
        return Table.of(List.of("a", "b", "y"), cells).with(TextColumn.of("patient", names));
    }

    @Test
    void noPatientIsOnBothSidesOfAnySplit() {
        Table rows = patients(50, 0);
        Trainer trainer = AUTO.group("patient");
        Fit fit = trainer.run(rows);
        TextColumn heldOut = fit.heldOut().text("patient");
        assertThat(IntStream.range(0, heldOut.rows()).map(heldOut::code).distinct())
                .hasSize(10);
        assertThat(heldOut.rows()).isEqualTo(200);
        assertThat(fit.model().certificate().grouped()).isTrue();
        assertThat(fit.model().certificate().units()).isEqualTo(10);
        assertThat(fit.model().inputs()).hasSize(2);

        Sampling searched = trainer.prepare(rows).trainingSet().sampling();
        assertThat(searched.groups()).isEqualTo(40);
        // A search that split a patient would see errors near 0.001, and would set its cap from them.
        assertThat(fit.model().contents().yardstick().residualScale()).isGreaterThan(0.6);
    }

    @Test
    void aPatientsRowsAreNoEvidenceThatErrorsVaryWithTheColumns() {
        Model model = FIXED.group("patient").fit(patients(50, 0));
        Spread spread = ((Uncertainty.Intervals) model.uncertainty()).spread();
        assertThat(spread.most() - spread.least()).isZero();
    }

    @Test
    void newVisitsOfTrainingPatientsDoNotCertify() {
        Model model = FIXED.group("patient").holdout(0).fit(patients(10, 0));
        Assessment assessment = model.certify(Samples.mapped(patients(15, 6), "a", a -> a + 1e-3));
        assertThat(assessment.rowsSeenInTraining()).isEqualTo(4 * 20);
        assertThat(assessment.certificate().units()).isEqualTo(11);
    }

    @Test
    void copiesStayTogetherAndDoNotFoolTheTuning() {
        Table once = Samples.curve(150, 1);
        Table thrice = once.select(IntStream.range(0, 450).map(row -> row % 150).toArray());
        Fit fit = AUTO.run(thrice);
        // A fifth of the 150 records, one row of each.
        assertThat(fit.heldOut().rows()).isBetween(27, 33);
        assertThat(fit.model().certificate().units()).isEqualTo(fit.heldOut().rows());
        assertThat(fit.model().certify(fit.heldOut()).rowsSeenInTraining()).isZero();
        assertThat(fit.model().certify(Samples.curve(1000, 2)).error()).isLessThan(0.4);
        assertThat(AUTO.holdout(0).fit(thrice).certificate().observed()).isGreaterThan(0.25);
        for (double lambda : new double[] {0, 1e-300}) {
            assertThat(Arrays.stream(
                            FIXED.lambda(lambda).fit(thrice).predict(once).values()))
                    .allMatch(Double::isFinite);
        }
        assertThat(FIXED.independent(true).fit(thrice).certificate().units()).isEqualTo(90);
    }

    private static Table coins(int rows, long seed) {
        Random random = new Random(seed);
        double[][] cells = new double[rows][];
        Arrays.setAll(cells, row -> random.ints(4, 0, 2).asDoubleStream().toArray());
        return Table.of(List.of("a", "b", "c", "y"), cells);
    }

    @Test
    void rowsThatCoincideByChanceAreCountedAndKept() {
        Model model = FIXED.fit(coins(300, 1));
        assertThat(model.certificate().grouped()).isFalse();
        assertThat(model.certificate().units()).isEqualTo(60);

        assertThat(FIXED.test(coins(300, 1)).fit(coins(300, 1)).certificate().kind())
                .isEqualTo("estimate");
        assertThat(model.certify(coins(200, 2)).certificate().kind()).isEqualTo("estimate");
        Assessment vouched =
                model.evaluate(coins(200, 2), true, Workers.inline()).assess();
        assertThat(vouched.certificate().kind()).isEqualTo("guarantee");
        assertThat(vouched.rows()).isEqualTo(200);
    }

    @Test
    void aNewGroupIsLeftOutWholeForACopiedRowButNotForACoincidence() {
        Model model = FIXED.group("team").holdout(0).fit(inTeams(Samples.curve(100, 1), "old"));
        Table overlapping = Samples.curve(300, 1).select(Indices.range(99, 199));
        assertThat(model.certify(inTeams(overlapping, "new")).rowsSeenInTraining())
                .isEqualTo(5);

        Model coarse = FIXED.group("team").holdout(0).fit(inTeams(coins(100, 1), "old"));
        Assessment fresh = coarse.certify(inTeams(coins(100, 2), "new"));
        assertThat(fresh.rows()).isEqualTo(100);
        assertThat(fresh.certificate().kind()).isEqualTo("guarantee");
    }

    private static Table inTeams(Table rows, String prefix) {
        return rows.with(TextColumn.of(
                "team",
                IntStream.range(0, rows.rows())
                        .mapToObj(row -> prefix + row / 5)
                        .toArray(String[]::new)));
    }

    @Test
    void certifyLeavesOutTrainingRowsAndRepeatsTheFitsOwnCertificate() {
        Table rows = Samples.curve(500, 1);
        Fit fit = FIXED.run(rows.select(Indices.range(0, 300)));
        Model model = Samples.load(Samples.bytes(fit.model()));
        assertThat(model.certify(fit.heldOut()).certificate()).isEqualTo(model.certificate());
        assertThat(model.certify(fit.heldOut()).notes()).anyMatch(note -> note.contains("no new evidence"));

        Table rewritten = Samples.mapped(rows, "a", a -> a * (1 + 2e-16));
        Assessment mixed = model.certify(rewritten);
        assertThat(mixed.rowsSeenInTraining()).isEqualTo(240);
        assertThat(mixed.certificate().units()).isEqualTo(260);
        assertThat(mixed.coverage().level()).isLessThan(mixed.coverage().observed());

        Assessment allSeen = FIXED.holdout(0).fit(rows).certify(rows);
        assertThat(allSeen.certificate().kind()).isEqualTo("estimate");
        assertThat(allSeen.rowsSeenInTraining()).isEqualTo(500);
    }

    @Test
    void certifyUsesTheFitsCapAndSaysFirstWhatFreshRowsRefute() {
        Model model = FIXED.fit(Samples.curve(300, 1));
        Evaluation same = model.evaluate(Samples.curve(3000, 2));
        Evaluation noisier = model.evaluate(Samples.curve(3000, 3, a -> 1));

        assertThat(same.assess().certificate().measure())
                .isEqualTo(model.certificate().measure());
        assertThat(same.refutations(Delta.DEFAULT)).isEmpty();
        assertThat(noisier.refutations(Delta.DEFAULT))
                .extracting(Refutation::claim)
                .containsExactly(Refutation.Claim.ERROR, Refutation.Claim.BEYOND_CAP, Refutation.Claim.COVERAGE);
        assertThat(noisier.assess().notes().get(0)).startsWith("These rows refute the fit's bound on the error");
    }

    @Test
    void aTestFileThatOverlapsTheTrainingRowsCertifiesWithTheRestAlone() {
        Table rows = Samples.curve(300, 1);
        Model model = FIXED.test(rows.select(Indices.range(150, 300))).fit(rows.select(Indices.range(0, 200)));
        assertThat(model.provenance().trainingRows()).isEqualTo(200);
        assertThat(model.certificate().units()).isEqualTo(100);
        assertThat(FIXED.test(rows).fit(rows).certificate().kind()).isEqualTo("estimate");
        assertThat(FIXED.independent(true).test(rows).fit(rows).certificate().kind())
                .isEqualTo("estimate");
    }

    @Test
    void aTestFileWithAsManyTwinsAsTheTrainingRowsIsReadBothWays() {
        Table rows = Samples.curve(300, 1);
        Table training =
                rows.select(IntStream.range(0, 210).map(row -> row % 200).toArray());
        Model model = FIXED.test(rows.select(Indices.range(192, 300))).fit(training);

        assertThat(model.assessment().doubt().orElseThrow().alternatives())
                .extracting(reading -> reading.certificate().units())
                .containsExactly(108, 100);
    }

    private static Table walk(String name, double memory, int direction) {
        Random random = new Random(1);
        double[] y = new double[300];
        for (int row = 1; row < y.length; row++) {
            y[row] = memory * y[row - 1] + random.nextGaussian();
        }
        double[] times = IntStream.range(0, 300)
                .mapToDouble(row -> 2000 + direction * row)
                .toArray();
        return Table.of(NumberColumn.of(name, times), NumberColumn.of("y", y));
    }

    @Test
    void aPlainSeriesGetsAnEstimateFromItsLatestRows() {
        for (int direction : new int[] {1, -1}) {
            Fit fit = FIXED.run(walk("saleYear", 0.9, direction));
            assertThat(fit.model().certificate().kind()).isEqualTo("estimate");
            assertThat(fit.model().assessment().coverage().guaranteed()).isFalse();
            assertThat(fit.heldOut().rowNumber(0)).isEqualTo(direction > 0 ? 241 : 1);
            assertThat(fit.heldOut().rowNumber(59)).isEqualTo(direction > 0 ? 300 : 60);
            assertThat(fit.model().notes()).anyMatch(note -> note.contains("independent(true)"));
            assertThat(fit.model().certify(fit.heldOut()).certificate().kind()).isEqualTo("estimate");
        }
    }

    @Test
    void droppingItsTimesDoesNotHideASeries() {
        Table rows = walk("date", 0.9, 1).with(Samples.curve(300, 1).column("a"));
        assertThat(FIXED.drop(List.of("date")).fit(rows).certificate().kind()).isEqualTo("estimate");
    }

    @Test
    void sortedRowsThatAreNoSeriesKeepTheirGuarantee() {
        assertThat(FIXED.fit(walk("year", 0, 1)).certificate().kind()).isEqualTo("guarantee");
        assertThat(FIXED.fit(walk("dose", 0.9, 1)).certificate().kind()).isEqualTo("guarantee");
        assertThat(FIXED.independent(true)
                        .fit(walk("year", 0.9, 1))
                        .certificate()
                        .kind())
                .isEqualTo("guarantee");
    }

    @Test
    void aDeclaredTimeOrdersEverySplitAndIsNoFeature() {
        Table rows = Samples.curve(200, 1);
        Trainer trainer = FIXED.time("idle");
        Fit fit = trainer.run(rows);
        double[] sorted = rows.numbers("idle").values();
        Arrays.sort(sorted);
        assertThat(fit.heldOut().numbers("idle").values())
                .containsExactlyInAnyOrder(Arrays.copyOfRange(sorted, 160, 200));
        assertThat(trainer.prepare(rows).trainingSet().sampling().timed()).isTrue();
        assertThat(fit.model().inputs()).hasSize(2);
        assertThat(fit.model().certificate().kind()).isEqualTo("estimate");
    }

    @Test
    void anHeirKeepsItsForebearsGroupsAndItsBoundHoldsWhereRowsCannotBeToldApart() {
        Model grouped = FIXED.group("patient").fit(patients(10, 0));
        Fit heir = Mercer.trainer().like(grouped).holdout(0.5).run(patients(16, 4));
        assertThat(heir.model().certificate().grouped()).isTrue();
        assertThat(heir.heldOut().rows()).isEqualTo(8 * 20);
        assertThat(IntStream.range(0, 160).mapToObj(heir.heldOut().column("patient")::text))
                .allMatch(name -> name.length() == "p10".length());

        Model discrete = FIXED.fit(coins(12, 1));
        assertThat(AUTO.like(discrete).fit(coins(400, 2)).certificate())
                .matches(found -> !(found instanceof Certificate.Guarantee guarantee) || guarantee.bound() > 0.5);
    }

    @Test
    void rowsThatChoseAKernelNeverCertifyItsHeirs() {
        Table all = Samples.curve(700, 1);
        Model first = AUTO.holdout(0).fit(all.select(Indices.range(0, 200)));
        Model second =
                Samples.load(Samples.bytes(AUTO.like(first).holdout(0).fit(all.select(Indices.range(200, 400)))));
        Fit third = AUTO.like(second).run(all);

        assertThat(third.model().recipe()).isEqualTo(first.recipe());
        assertThat(third.heldOut().rows()).isEqualTo(140);
        assertThat(third.heldOut().rowNumber(0)).isGreaterThan(200);
        assertThat(second.certify(all).rowsSeenInTraining()).isEqualTo(400);
        assertThat(AUTO.like(first)
                        .fit(all.select(Indices.range(0, 210)))
                        .certificate()
                        .kind())
                .isEqualTo("estimate");
        assertThatThrownBy(() -> FIXED.like(first).fit(all)).hasMessageContaining("does not go with like()");
    }
}
