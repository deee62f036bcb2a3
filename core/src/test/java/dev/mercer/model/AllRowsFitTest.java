package dev.mercer.model;

import static dev.mercer.model.Samples.FIXED;
import static dev.mercer.model.Samples.blobs;
import static dev.mercer.model.Samples.curve;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.certificate.Basis;
import dev.mercer.certificate.Certificate;
import dev.mercer.internal.predictor.Committee;
import dev.mercer.internal.predictor.Stack;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Sampling;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Workers;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Fits whose certificate holds out no rows, and the learning curve. */
class AllRowsFitTest {
    private static final Trainer FOLDS = FIXED.certificate(Basis.CROSS_VALIDATION);

    @ParameterizedTest
    @CsvSource({"CROSS_VALIDATION, 0.15", "COMPRESSION, 0.12", "PAC_BAYES, 0.3", "RADEMACHER, 0.95"})
    void aClassifiersBoundIsAboveItsErrorOnFreshRowsAndSurvivesSaving(Basis basis, double loosest) {
        Table rows = blobs(600, 2, 2, 1);
        Model model =
                Samples.load(Samples.bytes(FIXED.lambda(0.01).certificate(basis).fit(rows)));
        Certificate.Guarantee guarantee = (Certificate.Guarantee) model.certificate();
        double error = model.certify(blobs(5000, 2, 2, 2)).error();
        // The best possible error is Φ(−2), which is 2.3%.
        assertThat(error).isLessThan(0.04);
        assertThat(guarantee.bound()).isBetween(error, loosest);
        assertThat(guarantee.basis()).isEqualTo(basis);
        assertThat(model.assessment().coverage().guaranteed()).isFalse();
        assertThat(model.certify(rows).rowsSeenInTraining()).isEqualTo(600);
    }

    @Test
    void regressionBoundsAreAboveTheErrorOnFreshRows() {
        for (Trainer trainer : List.of(FOLDS, FOLDS.range(-5, 5), FIXED.certificate(Basis.RADEMACHER))) {
            Model model = trainer.fit(curve(900, 1));
            Certificate.Guarantee guarantee = (Certificate.Guarantee) model.certificate();
            double error = model.certify(curve(5000, 2)).error();
            assertThat(error).isLessThan(0.6);
            assertThat(guarantee.bound()).isGreaterThan(error);
            if (trainer.equals(FOLDS)) {
                assertThat(model.importance()).extracting(Importance::column).containsExactly("a", "b", "idle");
                assertThat(guarantee.bound()).isLessThan(1.5 * error);
            } else if (model.range().isPresent()) {
                // A range of width 10 adds about 100·ln(3/δ)/300 to the squared error of folds of 300 rows.
                assertThat(guarantee.bound()).isCloseTo(Math.sqrt(error * error + Math.log(60) / 3), within(0.05));
            }
        }
    }

    @Test
    void aFoldPlaysNoPartInTheModelThatItScores() {
        Table rows = curve(90, 1);
        int row = Splitter.folds(Sampling.independent(90), 3, Purpose.FOLDS.random(0))
                .get(0)
                .heldOut()[0];
        double wildFeature = rows.numbers("a").get(row);
        double wildTarget = rows.numbers("y").get(row);
        Table changed = Samples.mapped(
                Samples.mapped(rows, "a", a -> a == wildFeature ? 50 : a), "y", y -> y == wildTarget ? -50 : y);
        Trainer tuned = Samples.AUTO.certificate(Basis.CROSS_VALIDATION);
        Model before = tuned.fit(Samples.mapped(Samples.mapped(rows, "a", a -> a), "y", y -> y));
        Model after = tuned.fit(changed);
        assertThat(oneSeat(after, 0)).isEqualTo(oneSeat(before, 0));
        assertThat(oneSeat(after, 1)).isNotEqualTo(oneSeat(before, 1));
    }

    private static Matrix oneSeat(Model model, int seat) {
        Committee alone =
                new Committee(List.of(((Committee) model.predictor()).seats().get(seat)), 1, false, Optional.empty());
        return alone.predict(model.encoder().encode(curve(20, 2)), Workers.inline());
    }

    @Test
    void joinedModelsIntervalsWidenWhereTheNoiseDoes() {
        Table reordered = curve(900, 1, Samples::fan)
                .without(List.of("a"))
                .with(curve(900, 1, Samples::fan).column("a"));
        Model model = FOLDS.lengthScale(0.8).fit(reordered);
        Predictions calm = model.predict(Map.of("a", -0.8, "b", 0, "idle", 0));
        Predictions noisy = model.predict(Map.of("a", 0.8, "b", 0, "idle", 0));
        assertThat(noisy.upper(0) - noisy.lower(0)).isGreaterThan(2 * (calm.upper(0) - calm.lower(0)));
    }

    @Test
    void aMajorityOutvotesOneConfidentModel() {
        List<Committee.Seat> seats = List.of(List.of(0.49, 0.51), List.of(0.49, 0.51), List.of(1.0, 0.0)).stream()
                .map(scores -> new Committee.Seat(List.of(0), List.of(0, 1), new Stack(List.of(), scores)))
                .toList();
        Matrix scores = new Committee(seats, 2, true, Optional.empty())
                .predict(new DensePoints(new Matrix(1, 1), new int[1]), Workers.inline());
        assertThat(scores.get(0, 1)).isGreaterThan(scores.get(0, 0)).isCloseTo(0.66, within(1e-12));
    }

    @Test
    void aBasisIsRefusedWhereItsAssumptionsFail() {
        Table rows = curve(200, 1);
        double[] days = IntStream.range(0, 200).asDoubleStream().toArray();
        Table series = Table.of(NumberColumn.of("day", days), NumberColumn.of("y", days.clone()));
        assertThatThrownBy(() -> FOLDS.fit(series)).hasMessageContaining("series in time");
        assertThatThrownBy(() -> FOLDS.fit(
                        rows.select(IntStream.range(0, 400).map(row -> row / 2).toArray())))
                .hasMessageContaining("copies");
        assertThatThrownBy(() -> FOLDS.group("idle").fit(rows)).hasMessageContaining("group()");
        assertThatThrownBy(() -> FOLDS.holdout(0.2).fit(rows)).hasMessageContaining("holdout()");
        assertThatThrownBy(() -> FOLDS.prepare(rows)).hasMessageContaining("whole fit");
        assertThatThrownBy(() -> FIXED.certificate(Basis.COMPRESSION).fit(rows)).hasMessageContaining("classes");
        assertThatThrownBy(() -> FIXED.certificate(Basis.PAC_BAYES).fit(blobs(200, 3, 2, 1)))
                .hasMessageContaining("two classes");
    }

    @Test
    void theLearningCurveForeseesALargerFitAndNeverReadsTheHeldOutRows() {
        Trainer trainer = FIXED.lengthScale(0.8).lambda(1e-4);
        Table rows = curve(400, 1);
        Outlook outlook = trainer.outlook(rows);
        double larger =
                trainer.holdout(0).fit(curve(960, 2)).certify(curve(4000, 3)).error();
        assertThat(outlook.errorAt(960)).isCloseTo(larger, within(0.2 * larger)).isLessThan(outlook.errorAt(256));
        double heldOut = trainer.run(rows).heldOut().numbers("y").get(0);
        assertThat(trainer.outlook(Samples.mapped(rows, "y", y -> y == heldOut ? 99 : y))
                        .points())
                .isEqualTo(outlook.points());
    }
}
