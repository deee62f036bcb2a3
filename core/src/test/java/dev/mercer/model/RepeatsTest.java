package dev.mercer.model;

import static dev.mercer.model.Populations.bound;
import static dev.mercer.model.Populations.customers;
import static dev.mercer.model.Populations.days;
import static dev.mercer.model.Populations.errorRate;
import static dev.mercer.model.Populations.gaussian;
import static dev.mercer.model.Populations.grid;
import static dev.mercer.model.Populations.labelled;
import static dev.mercer.model.Populations.noisy;
import static dev.mercer.model.Populations.numbers;
import static dev.mercer.model.Populations.repeated;
import static dev.mercer.model.Populations.sales;
import static dev.mercer.model.Populations.text;
import static dev.mercer.model.Samples.AUTO;
import static dev.mercer.model.Samples.FIXED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.certificate.Comparison;
import dev.mercer.internal.kernel.LaplaceL2;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.model.Assessment.Doubt;
import dev.mercer.numeric.Workers;
import dev.mercer.table.Table;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A bound holds whether rows that repeat are independent or copies. */
class RepeatsTest {
    /** Remembers its rows, so that any leak shows. */
    private static final Trainer FLEXIBLE = FIXED.kernel(new LaplaceL2()).lambda(1e-6);

    private final Random random = new Random(1);

    @Test
    void freshRowsThatRepeatACommonRecordCount() {
        Model model = FIXED.fit(customers(1000, 0.3, random));
        Table fresh = customers(3000, 0.3, random);

        for (boolean vouched : new boolean[] {false, true}) {
            Assessment found = model.evaluate(fresh, vouched, Workers.inline()).assess();
            assertThat(bound(found.certificate())).isBetween(0.15, 0.19);
        }
    }

    @Test
    void rowsThatCertifiedTheOldModelAreKnownThoughOnlySomeGaveItsBound() {
        Table all = Samples.curve(400, 1);
        Table training = all.select(Indices.range(0, 200));
        Table test = all.select(Indices.range(195, 400));
        Trainer again = Mercer.trainer().like(FIXED.test(test).fit(training));

        assertThat(again.test(test).fit(training).notes()).anyMatch(note -> note.contains("certified the old model"));
        assertThat(again.test(Samples.curve(200, 2)).fit(training).notes())
                .noneMatch(note -> note.contains("certified the old model"));
    }

    @Test
    void aCommonRecordCountsAmongRowsThatIncludeTheTrainingRows() {
        Table rows = customers(2500, 0.3, random);
        Model model = FIXED.holdout(0).fit(rows.select(Indices.range(0, 1500)));

        assertThat(bound(model.certify(rows).certificate())).isGreaterThan(0.15);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.1, 0.5, 0.8})
    void aFitsBoundCountsACommonRecord(double idle) {
        assertThat(bound(FIXED.fit(customers(2000, idle, random)).certificate()))
                .isBetween(idle / 2, idle / 2 + 0.11);
    }

    @Test
    void anEasyRecordThatWasExportedManyTimesFlattersNothing() {
        Table rows = noisy(600, random);
        Table glitched = rows.select(
                IntStream.range(0, 1500).map(row -> row < 600 ? row : 0).toArray());

        assertThat(FLEXIBLE.cap(4).fit(glitched).certificate()).matches(found -> bound(found) > 1);
    }

    @Test
    void aRowThatRepeatsIsPredictedFromItsRepeats() {
        double[][] products = gaussian(150, 6, random);
        Table history = sales(1500, products, random);
        Table later = sales(3000, products, random);
        Model model = Samples.load(Samples.bytes(AUTO.fit(history)));
        Model whole = AUTO.holdout(0).fit(history);

        assertThat(errorRate(whole, later)).isLessThan(0.125);
        assertThat(errorRate(model, later)).isLessThan(0.24);
        assertThat(whole.assessment().error())
                .as("new products are coin tosses")
                .isGreaterThan(0.35);
        assertThat(bound(model.certificate())).isGreaterThan(0.5);
        Doubt doubt = model.assessment().doubt().orElseThrow();
        assertThat(doubt.matters()).isTrue();
        assertThat(boundOnRepeats(model)).isGreaterThanOrEqualTo(errorRate(model, later));
        // One bound swings by a tenth with the products that happen to be held out.
        assertThat(IntStream.range(0, 4)
                        .mapToDouble(seed -> boundOnRepeats(AUTO.seed(seed).fit(history)))
                        .average()
                        .orElseThrow())
                .isLessThan(0.3);

        Predictions predictions = whole.predict(later);
        double confidence = IntStream.range(0, later.rows())
                .mapToDouble(row -> predictions.probability(row, predictions.code(row)))
                .average()
                .orElseThrow();
        assertThat(confidence).isCloseTo(0.9, within(0.05));
    }

    @Test
    void copiesAreFoundThoughEachHasItsOwnNumberOrStampOrRounding() {
        Table copies = repeated(noisy(200, random), 3);
        Table jittered = copies;
        for (String name : copies.names()) {
            jittered = Samples.mapped(jittered, name, value -> value + 0.01 * random.nextGaussian());
        }
        List<Table> variants = List.of(
                copies,
                jittered,
                copies.with(numbers("row_id", 600, row -> row)),
                copies.with(numbers("ticket", 600, row -> random.nextInt())),
                copies.with(text("reference", 600, row -> "r" + row)),
                copies.with(days("exported", 600, row -> row)));

        for (Table rows : variants) {
            Model model = FLEXIBLE.cap(4).fit(rows);
            assertThat(model.assessment()
                            .doubt()
                            .orElseThrow()
                            .alternatives()
                            .get(1)
                            .certificate()
                            .units())
                    .as("%s", rows)
                    .isBetween(33, 47);
            assertThat(bound(model.certificate())).as("%s", rows).isGreaterThan(1);
        }
    }

    @Test
    void nearCopiesOfTrainingRowsCertifyNothing() {
        Table rows = repeated(noisy(300, random), 4);
        for (String name : rows.names()) {
            rows = Samples.mapped(rows, name, value -> value + 0.005 * random.nextGaussian());
        }
        Table training = rows.select(Indices.range(0, 900));
        Table others = rows.select(Indices.range(900, 1200));
        Model model = FLEXIBLE.fit(training);

        assertThat(model.certify(others).certificate().kind()).isEqualTo("estimate");
        assertThat(FLEXIBLE.test(others).fit(training).certificate().kind()).isEqualTo("estimate");
        assertThat(bound(model.evaluate(noisy(300, random), true, Workers.inline())
                        .assess()
                        .certificate()))
                .isGreaterThan(1);
    }

    @Test
    void anOversampledClassIsCertifiedOnNewRecordsOfIt() {
        double[][] cells = gaussian(1000, 4, random);
        Table rows = labelled(cells, row -> row < 200);
        Table balanced = rows.select(IntStream.range(0, 1600)
                .map(row -> row < 1000 ? row : row % 200)
                .toArray());
        Model model = FLEXIBLE.fit(balanced);

        // The columns say nothing, so no model errs on less than a fifth of new records.
        assertThat(bound(model.certificate())).isGreaterThan(0.2);
        assertThat(model.assessment().classes().get(1).bound().orElseThrow()).isGreaterThan(0.7);
    }

    @Test
    void everyRecordIsHeldOutWholeAtTheSameRateWhateverItsSize() {
        Table rows = noisy(4000, random);
        int[] copies = IntStream.range(0, 4000)
                .flatMap(row -> IntStream.range(0, 1 + row % 4).map(copy -> row))
                .toArray();
        for (double share : new double[] {0.2, 0.7}) {
            Problem problem = FIXED.holdout(share).prepare(rows.select(copies));
            Table heldOut = problem.heldOut();
            int[] bySize = new int[4];
            for (int row :
                    problem.separation().account().orElseThrow().mostDependent().rows()) {
                bySize[(heldOut.rowNumber(row) - 1) % 4]++;
            }
            for (int count : bySize) {
                assertThat(count / 1000.0).isCloseTo(Math.min(share, 0.5), within(0.05));
            }
        }
    }

    @Test
    void blindRowsHaveNoSayInWhichRecordsTrain() {
        Table rows = repeated(noisy(300, random), 2);
        Problem before = FIXED.prepare(rows);
        int[] blind = Indices.select(
                before.separation().split().heldOut(),
                before.separation().account().orElseThrow().scenarios().get(0).rows());
        int[] replaced = Indices.range(0, 600);
        Arrays.stream(blind).forEach(row -> replaced[row] = blind[0]);

        assertThat(FIXED.prepare(rows.select(replaced)).separation().split().kept())
                .isEqualTo(before.separation().split().kept());
    }

    @Test
    void tooFewRecordsGiveAnEstimateForNewOnes() {
        Model model = AUTO.fit(repeated(noisy(30, random), 20));

        assertThat(model.certificate().kind()).isEqualTo("estimate");
        assertThat(model.assessment().error()).isGreaterThan(0.7);
    }

    @Test
    void aSmallGridKeepsItsGuaranteeAndEveryRow() {
        Model model = FIXED.fit(grid(1000, 4, random));

        assertThat(model.provenance().trainingRows()).isEqualTo(800);
        assertThat(bound(model.certificate())).isBetween(0.1, 0.2);
    }

    @Test
    void copiesAreLookedForInTheTableAndNeverInPredictions() {
        int[] truth = random.ints(2000, 0, 200).toArray();
        Table rows =
                Table.of(numbers("x", 2000, row -> random.nextGaussian()), text("y", 2000, row -> "c" + truth[row]));
        OutsidePredictions worse = guesses(row -> truth[row] < 60 ? truth[row] + 60 : truth[row]);
        OutsidePredictions better =
                guesses(row -> (truth[row] + (random.nextDouble() < 0.1 ? random.nextInt(1, 200) : 0)) % 200);
        Terms terms = Terms.defaults().withTarget("y");

        assertThat(Contest.of(worse, better, rows, terms).winner()).isEqualTo(Comparison.Winner.SECOND);
        assertThat(Contest.of(worse, better, rows.only(List.of("y")), terms).winner())
                .isEqualTo(Comparison.Winner.SECOND);
        assertThat(bound(worse.certify(rows, terms).certificate())).isBetween(0.3, 0.34);
    }

    private static OutsidePredictions guesses(IntUnaryOperator code) {
        return OutsidePredictions.of(Table.of(text("prediction", 2000, row -> "c" + code.applyAsInt(row))));
    }

    @Test
    void copiesOfAFewRowsProveNoWinner() {
        Table rows = repeated(labelled(gaussian(20, 3, random), row -> true), 100);
        // The first errs on 6 records and the second on 3 others, which is within chance.
        Contest contest = Contest.of(
                wrongOn(rows, 0, 6), wrongOn(rows, 6, 9), rows, Terms.defaults().withTarget("y"));

        assertThat(contest.winner()).isEqualTo(Comparison.Winner.UNDECIDED);
    }

    private static OutsidePredictions wrongOn(Table rows, int from, int to) {
        return OutsidePredictions.of(Table.of(text(
                "prediction",
                rows.rows(),
                row -> rows.rowNumber(row) > from && rows.rowNumber(row) <= to ? "no" : "yes")));
    }

    @Test
    void aMonitorOfAnUnchangedGridStaysSilentAndStillCatchesADrift(@TempDir Path folder) {
        Watch watch = Watch.of(FIXED.fit(grid(600, 30, random)), folder.resolve("state"));
        for (int batch = 0; batch < 6; batch++) {
            assertThat(watch.feed(grid(10_000, 30, random)).monitor().alarmed()).isFalse();
        }
        Table drifted = Samples.mapped(grid(2000, 30, random), "x1", x -> 29 - x);

        assertThat(watch.feed(drifted).monitor().alarmed()).isTrue();
    }

    @Test
    void copiesOfOneErrorRaiseNoAlarm(@TempDir Path folder) {
        Model model = FIXED.fit(noisy(500, random));
        Table one = Samples.mapped(noisy(1, random), "y", y -> 50);

        assertThat(Watch.of(model, folder.resolve("state"))
                        .feed(repeated(one, 40))
                        .monitor()
                        .alarmed())
                .isFalse();
    }

    private static double boundOnRepeats(Model model) {
        return bound(
                model.assessment().doubt().orElseThrow().alternatives().get(0).certificate());
    }
}
