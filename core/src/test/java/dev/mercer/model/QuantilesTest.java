package dev.mercer.model;

import static dev.mercer.model.Samples.AUTO;
import static dev.mercer.model.Samples.FIXED;
import static dev.mercer.model.Samples.curve;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuantilesTest {
    /** Exponential noise about a line, whose mean grows fivefold along column a. */
    private static Table skewed(int rows, long seed) {
        Random random = new Random(seed);
        double[][] cells = Stream.generate(() -> {
                    double a = random.nextDouble();
                    double b = random.nextDouble();
                    return new double[] {a, b, 2 * b - 1 + scale(a) * random.nextExponential()};
                })
                .limit(rows)
                .toArray(double[][]::new);
        return Table.of(List.of("a", "b", "y"), cells);
    }

    private static double scale(double a) {
        return 0.3 + 1.2 * a;
    }

    private static double covered(Predictions predictions, Table rows) {
        NumberColumn truth = rows.numbers("y");
        return (double) Indices.count(
                        rows.rows(),
                        row -> predictions.lower(row) <= truth.get(row) && truth.get(row) <= predictions.upper(row))
                / rows.rows();
    }

    private static double meanWidth(Predictions predictions) {
        return IntStream.range(0, predictions.rows())
                .mapToDouble(row -> predictions.upper(row) - predictions.lower(row))
                .average()
                .orElseThrow();
    }

    private static final Model SKEWED = Samples.load(Samples.bytes(AUTO.fit(skewed(6000, 1))));
    private static final Table FRESH = skewed(4000, 2);

    @ParameterizedTest
    @CsvSource({"0.1, 0.1", "0.5, 0.1", "0.9, 0.25"})
    void quantilesOfExponentialNoiseAreNearTheTrueOnes(double share, double toleranceInScales) {
        Predictions predictions = SKEWED.predict(FRESH);
        DoubleStream misses = IntStream.range(0, FRESH.rows()).mapToDouble(row -> {
            double scale = scale(FRESH.numbers("a").get(row));
            double truth = 2 * FRESH.numbers("b").get(row) - 1 - scale * Math.log(1 - share);
            return Math.abs(predictions.quantile(row, share) - truth) / scale;
        });
        assertThat(misses.average().orElseThrow()).isLessThan(toleranceInScales);
    }

    @Test
    void quantilesNeverCrossAndIntervalsNest() {
        Predictions predictions = SKEWED.predict(FRESH.select(Indices.range(0, 20)));
        for (int row = 0; row < predictions.rows(); row++) {
            int at = row;
            assertThat(IntStream.range(1, 1000)
                            .mapToDouble(i -> predictions.quantile(at, i / 1000.0))
                            .toArray())
                    .isSorted();
            assertThat(DoubleStream.of(0.1, 0.5, 0.9, 0.99, 0.999, 0.99999)
                            .map(level -> predictions.withCoverage(level).upper(at))
                            .toArray())
                    .isSorted();
        }
    }

    @Test
    void anotherCoverageIsWhatAFitForItGives() {
        Predictions later = FIXED.fit(skewed(1000, 1)).predict(FRESH).withCoverage(0.7);
        Predictions refitted = FIXED.coverage(0.7).fit(skewed(1000, 1)).predict(FRESH);
        assertThat(new double[] {later.lower(5), later.upper(5)}).containsExactly(refitted.lower(5), refitted.upper(5));
        assertThat(covered(later, FRESH)).isBetween(0.7, 0.82);
        assertThat(SKEWED.guaranteesCoverage(0.99)).isTrue();
        assertThat(SKEWED.guaranteesCoverage(0.999)).as("it takes 2,995 rows").isFalse();
        assertThatThrownBy(() -> later.quantile(0, 1)).hasMessageContaining("between 0 and 1");
    }

    @ParameterizedTest
    @CsvSource({"0, Infinity", "-1, 1"})
    void limitsAtWhichRowsPileUpAreKept(double low, double high) {
        DoubleUnaryOperator clip = y -> Math.max(low, Math.min(high, y));
        Table fresh = Samples.mapped(curve(2000, 2), "y", clip);
        Predictions predictions =
                AUTO.fit(Samples.mapped(curve(800, 1), "y", clip)).predict(fresh);
        assertThat(IntStream.range(0, 2000).mapToDouble(predictions::lower).min())
                .hasValue(low);
        assertThat(IntStream.range(0, 2000)
                        .mapToDouble(row -> predictions.quantile(row, 0.999))
                        .max()
                        .orElseThrow())
                .isLessThanOrEqualTo(high);
        assertThat(Arrays.stream(predictions.values()).min()).hasValue(low);
        assertThat(covered(predictions, fresh)).isBetween(0.9, 0.98);
    }

    @Test
    void theTopRatingIsCoveredWhereItIsLikely() {
        DoubleUnaryOperator rating = y -> Math.max(1, Math.min(5, Math.rint(4.5 + y)));
        Predictions predictions =
                AUTO.fit(Samples.mapped(curve(2000, 1, a -> 1), "y", rating)).predict(curve(1000, 2));
        int[] likely = Indices.where(1000, row -> predictions.value(row) > 4.6);
        assertThat(likely).hasSizeGreaterThan(200);
        assertThat(Indices.filter(likely, row -> predictions.upper(row) < 5)).hasSizeLessThan(likely.length / 50);
    }

    @Test
    void aRowBeyondAGuessedLimitCountsAsMissed() {
        Table positive = Samples.mapped(curve(400, 1), "y", Math::abs);
        Model model = FIXED.test(curve(400, 2)).fit(positive);
        assertThat(model.assessment().coverage().guaranteed()).isFalse();
        assertThat(model.notes()).anyMatch(note -> note.contains("beyond the limits"));
    }

    @Test
    void sixtyRowsCoverWhatTheyAimToAndKnowWhereTheyEnd() {
        Table fresh = curve(500, 100);
        Table far = Samples.mapped(fresh, "b", b -> b + 4);
        double coverage = 0;
        for (int draw = 0; draw < 20; draw++) {
            Model model = AUTO.fit(curve(60, draw));
            coverage += covered(model.predict(fresh), fresh) / 20;
            assertThat(meanWidth(model.predict(far))).isGreaterThan(2 * meanWidth(model.predict(fresh)));
        }
        assertThat(coverage).isBetween(0.88, 0.95);
    }

    @Test
    void aGapAmongTheRowsWidensIntervals() {
        Table all = curve(200, 1, a -> 0.05);
        Model model = FIXED.lengthScale(0.8)
                .holdout(0)
                .fit(all.select(
                        Indices.where(200, row -> Math.abs(all.numbers("a").get(row)) > 0.5)));
        Table fresh = Samples.mapped(curve(200, 2), "b", b -> b / 2);
        assertThat(meanWidth(model.predict(Samples.mapped(fresh, "a", a -> 0))))
                .isGreaterThan(1.3 * meanWidth(model.predict(Samples.mapped(fresh, "a", a -> 0.75))));
    }

    /** Each patient has ten rows, an effect of their own, and a name that is text or a number. */
    private static Table patients(long seed, boolean numbered) {
        Random random = new Random(seed);
        double[] effects = random.doubles(80, -5, 5).toArray();
        double[] names = random.ints(80, 0, 1_000_000).asDoubleStream().toArray();
        Table rows = curve(800, seed);
        double[] y = IntStream.range(0, 800)
                .mapToDouble(row -> rows.numbers("y").get(row) + effects[row / 10])
                .toArray();
        NumberColumn ids = NumberColumn.of(
                "patient_id",
                IntStream.range(0, 800).mapToDouble(row -> names[row / 10]).toArray());
        return rows.without(List.of("y")).with(NumberColumn.of("y", y)).with(numbered ? ids : TextColumn.from(ids));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void newPatientsGetWiderIntervalsThanKnownOnes(boolean numbered) {
        Model model = AUTO.fit(patients(1, numbered));
        assertThat(covered(model.predict(patients(2, numbered)), patients(2, numbered)))
                .isGreaterThan(0.8);
        assertThat(model.assessment().coverage().meanSize()).isLessThan(numbered ? 3 : 1);
    }

    @Test
    void amountsGetAMedianRelativeErrorWithABound() {
        Table fresh = Samples.mapped(curve(1001, 2), "y", Math::exp);
        Model model = AUTO.fit(Samples.mapped(curve(500, 1), "y", Math::exp));
        Predictions predictions = model.predict(fresh);
        double[] errors = IntStream.range(0, 1001)
                .mapToDouble(row ->
                        Math.abs(predictions.value(row) - fresh.numbers("y").get(row))
                                / fresh.numbers("y").get(row))
                .sorted()
                .toArray();
        Assessment.RelativeError relative = model.certify(fresh).relativeError().orElseThrow();
        assertThat(relative.median()).isCloseTo(errors[500], within(1e-12));
        assertThat(relative.bound().orElseThrow())
                .as("P(Binomial(1001, ½) ≤ 527) is the first above 0.95")
                .isCloseTo(errors[527], within(1e-12));
        assertThat(SKEWED.assessment().relativeError()).isEmpty();
    }
}
