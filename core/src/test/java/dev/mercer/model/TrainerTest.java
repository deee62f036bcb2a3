package dev.mercer.model;

import static dev.mercer.model.Samples.AUTO;
import static dev.mercer.model.Samples.FIXED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.certificate.Certificate.Guarantee;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.model.Provenance.Setting;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.SparsePoints;
import dev.mercer.solver.KernelExpansion;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class TrainerTest {
    private static final Table ROWS = Samples.curve(250, 1, Samples::fan);
    private static final Model MODEL = AUTO.fit(ROWS);
    private static final Table NEAR_AND_FAR = Samples.mapped(Samples.curve(40, 2), "a", a -> a > 0.5 ? 50 * a : a);

    @Test
    void shiftingTheTargetShiftsThePredictionsEvenFarAway() {
        Predictions shifted = AUTO.fit(Samples.mapped(ROWS, "y", y -> y + 1e6)).predict(NEAR_AND_FAR);
        Predictions plain = MODEL.predict(NEAR_AND_FAR);
        for (int row = 0; row < plain.rows(); row++) {
            assertThat(shifted.value(row) - 1e6).isCloseTo(plain.value(row), within(1e-3));
            assertThat(shifted.upper(row) - 1e6).isCloseTo(plain.upper(row), within(1e-3));
        }
    }

    @Test
    void scalingTheTargetScalesTheIntervalsAndTheCertificate() {
        Model scaled = AUTO.fit(Samples.mapped(ROWS, "y", y -> 1000 * y));
        assertThat(((Guarantee) scaled.certificate()).bound() / 1000)
                .isCloseTo(((Guarantee) MODEL.certificate()).bound(), within(1e-3));
        Predictions large = scaled.predict(ROWS);
        Predictions plain = MODEL.predict(ROWS);
        for (int row = 0; row < ROWS.rows(); row++) {
            assertThat(large.lower(row) / 1000).isCloseTo(plain.lower(row), within(1e-3));
        }
    }

    @Test
    void theThreadCountChangesNothingBeyondRounding() {
        Table rows = Samples.curve(700, 3);
        assertThat(AUTO.threads(4).fit(rows).predict(ROWS).values())
                .containsExactly(AUTO.threads(1).fit(rows).predict(ROWS).values(), within(1e-9));
    }

    @Test
    void aConstantTargetGivesTheConstant() {
        Model model = AUTO.fit(Samples.mapped(ROWS, "y", y -> 0.1));
        Predictions p = model.predict(NEAR_AND_FAR);
        assertThat(p.values()).containsOnly(0.1);
        assertThat(p.lower(0)).isEqualTo(0.1);
        assertThat(model.certificate().kind()).isEqualTo("estimate");

        String[] same = new String[ROWS.rows()];
        Arrays.fill(same, "yes");
        Model one = AUTO.fit(ROWS.without(List.of("y")).with(TextColumn.of("y", same)));
        assertThat(Samples.load(Samples.bytes(one)).predict(ROWS).set(0)).containsExactly("yes");
    }

    @Test
    void oneRowIsRefusedAndAFewGetAnEstimate() {
        assertRefused(() -> AUTO.fit(ROWS.select(new int[] {0})), "1 usable row", "at least 2 rows", "145");
        for (int count : new int[] {2, 3, 20, 140}) {
            Model model = AUTO.task(Task.REGRESSION).fit(ROWS.select(Indices.range(0, count)));
            assertThat(model.provenance().trainingRows()).isEqualTo(count);
            assertThat(model.certificate().kind()).isEqualTo("estimate");
            assertThat(Arrays.stream(model.predict(ROWS).values())).allMatch(Double::isFinite);
        }
    }

    @Test
    void rowsOfWeightZeroOrWithNoTargetGiveTheModelThatLeavesThemOut() {
        int[] withExtra = IntStream.range(0, 500).map(row -> row / 2).toArray();
        double[] weights =
                IntStream.range(0, 500).mapToDouble(row -> row % 4 == 1 ? 0 : 2).toArray();
        double[] y = Indices.select(ROWS.numbers("y").values(), withExtra);
        for (int row = 1; row < y.length; row += 2) {
            y[row] = weights[row] == 0 ? 1e9 : Double.NaN;
        }
        Table padded = ROWS.select(withExtra)
                .without(List.of("y"))
                .with(NumberColumn.of("y", y))
                .with(NumberColumn.of("w", weights));
        Model model = AUTO.weight("w").fit(padded);
        assertThat(model.predict(ROWS).values())
                .containsExactly(MODEL.predict(ROWS).values());
        assertThat(model.certificate()).isEqualTo(MODEL.certificate());
        assertThat(model.notes()).anyMatch(note -> note.contains("125 rows of weight 0"));
        assertRefused(() -> AUTO.weight("a").fit(ROWS), "column 'a'", "a weight cannot be -");
    }

    @Test
    void aWeightOfTwoCountsAsTheRowTwice() {
        Table rows = ROWS.select(Indices.range(0, 60));
        double[] weights =
                IntStream.range(0, 60).mapToDouble(row -> row < 10 ? 2 : 1).toArray();
        Trainer trainer = FIXED.scale(Scale.NONE).holdout(0);
        Table repeated = rows.select(IntStream.range(0, 70).map(row -> row % 60).toArray());
        assertThat(trainer.weight("w")
                        .fit(rows.with(NumberColumn.of("w", weights)))
                        .predict(ROWS)
                        .values())
                .containsExactly(trainer.fit(repeated).predict(ROWS).values(), within(1e-6));
    }

    @Test
    void importanceFindsTheTrueShares() {
        // 2 sin 3a has variance 2.09 and b has 1/3, so their shares are 0.86 and 0.14.
        Model model = AUTO.fit(Samples.curve(400, 1));
        assertThat(model.importance()).extracting(Importance::column).containsExactly("a", "b", "idle");
        assertThat(model.importance().get(0).share()).isCloseTo(0.86, within(0.04));
        assertThat(model.importance().get(0).change()).isCloseTo(Math.sqrt(2 * 2.09), within(0.2));
        assertThat(model.importance().get(2).share()).isLessThan(0.01);
        Effect ofB = model.effects().get(1);
        assertThat((ofB.predictions().get(10) - ofB.predictions().get(1))
                        / (ofB.values().get(10) - ofB.values().get(1)))
                .isCloseTo(1, within(0.15));
    }

    @Test
    void importanceFindsTheFeatureThatMattersInAWideSparseTable() {
        Random random = new Random(1);
        double[][] x = new double[300][400];
        double[] y = new double[300];
        for (int row = 0; row < 300; row++) {
            for (int column : random.ints(3, 0, 400).toArray()) {
                x[row][column] = random.nextDouble();
            }
            x[row][321] = row % 2;
            y[row] = 3 * x[row][321] + 0.1 * random.nextGaussian();
        }
        Table table = Table.of(SparsePoints.of(Points.of(x))).with(NumberColumn.of("y", y));
        Model model = Samples.load(Samples.bytes(FIXED.fit(table)));
        assertThat(model.importance()).hasSize(100);
        assertThat(model.importance().get(0).column()).isEqualTo("feature 322");
        assertThat(model.certify(table).rowsSeenInTraining()).isEqualTo(240);
    }

    @Test
    void theCertificateIsAboutTheSmallModelThatIsSaved() {
        Fit fit = FIXED.centres(5).run(ROWS);
        Model saved = Samples.load(Samples.bytes(fit.model()));
        assertThat(((KernelExpansion) saved.predictor()).centres().rows()).isEqualTo(5);
        assertThat(saved.certify(fit.heldOut()).certificate()).isEqualTo(saved.certificate());
    }

    @Test
    void oneRowGetsTheBitsThatItGetsInABatchAndFarRowsAreFlagged() {
        Predictions batch = MODEL.predict(NEAR_AND_FAR);
        for (int row = 0; row < batch.rows(); row++) {
            double a = NEAR_AND_FAR.numbers("a").get(row);
            Predictions one = MODEL.predict(Map.of(
                    "a",
                    a,
                    "B",
                    NEAR_AND_FAR.numbers("b").get(row),
                    "idle",
                    NEAR_AND_FAR.numbers("idle").get(row)));
            assertThat(new double[] {one.value(0), one.upper(0)}).containsExactly(batch.value(row), batch.upper(row));
            assertThat(batch.farOutside(row)).isEqualTo(a > 2);
        }
        assertThat(batch.notes()).anyMatch(note -> note.startsWith(batch.rowsFarOutside() + " rows lie far outside"));
    }

    @Test
    void arraysFitAndPredictEvenWithAConstantColumn() {
        double[][] x = IntStream.range(0, 50).mapToObj(i -> new double[] {7, i}).toArray(double[][]::new);
        Model model = Mercer.trainer()
                .fit(x, IntStream.range(0, 50).mapToDouble(i -> 3 * i).toArray());
        assertThat(model.predict(new double[][] {{7, 10.5}}).value(0)).isCloseTo(31.5, within(0.1));
        assertRefused(() -> model.predict(new double[][] {{10.5}}), "1 column", "fitted on 2");
    }

    @Test
    void provenanceHoldsTheSettingsAndADigestOfTheCells() throws IOException {
        Table rows = Table.of(NumberColumn.of("x", 1, 2, 3.5), TextColumn.of("y", "no", "yes", "no"));
        Provenance provenance = FIXED.seed(1).seed(7).fit(rows).provenance();
        assertThat(provenance.settings())
                .contains(new Setting("lambda", "0.001"), new Setting("seed", "7"))
                .doesNotContain(new Setting("seed", "1"));
        // From Python's hashlib and struct, following docs/model-format.md.
        assertThat(provenance.digest()).isEqualTo("ffdebea1c065634655f4f0a01af1a4d1f51d278c3c7a27bea5db53df24160f3e");
        assertThat(Files.readString(Path.of("pom.xml"))).contains("<version>" + provenance.version() + "</version>");
    }

    @Test
    void aListenerHearsTheFitAndInterruptionEndsIt() {
        List<String> stages = new ArrayList<>();
        FIXED.progress((stage, fraction) -> stages.add(stage)).fit(ROWS);
        assertThat(stages).startsWith("Preparing").endsWith("Certifying");

        Trainer impatient =
                AUTO.progress((stage, fraction) -> Thread.currentThread().interrupt());
        try {
            assertThatThrownBy(() -> impatient.fit(ROWS)).isInstanceOf(CancellationException.class);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void badSettingsAreRefusedByName() {
        assertRefused(() -> Mercer.trainer().fit(ROWS), "target()");
        assertRefused(() -> AUTO.target("idel").fit(ROWS), "'idle'");
        assertRefused(() -> AUTO.holdout(20), "holdout()", "20");
        assertRefused(() -> AUTO.cost(1).fit(ROWS), "cost()", "method(Method.SVM)");
        assertRefused(() -> AUTO.features(List.of("a", "y")).fit(ROWS), "cannot be a feature");
        assertRefused(() -> AUTO.group("y").fit(ROWS), "two of the roles");
        assertRefused(() -> AUTO.cap(1).fit(Samples.blobs(50, 2, 1, 1)), "cap()", "classes");
        assertRefused(
                () -> AUTO.task(Task.CLASSIFICATION).fit(Samples.curve(3000, 1)),
                "1000 classes",
                "task(Task.REGRESSION)");
        Table spelledOut = ROWS.without(List.of("y")).with(ROWS.text("y"));
        assertRefused(() -> AUTO.fit(spelledOut), "200 different values", "task(Task.REGRESSION)");
    }

    private static void assertRefused(ThrowingCallable call, String... phrases) {
        assertThatThrownBy(call).isInstanceOf(InputException.class).hasMessageContainingAll(phrases);
    }
}
