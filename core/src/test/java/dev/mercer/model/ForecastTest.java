package dev.mercer.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.numeric.InputException;
import dev.mercer.table.DateColumn;
import dev.mercer.table.Field;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import dev.mercer.testing.RealTable;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ForecastTest {
    private static final Trainer TIMED = Samples.AUTO.time("t");
    private static final LocalDate MONDAY = LocalDate.of(2024, 1, 1);
    private static final double[] WEEK = {0, -2, -1, 1, 4, 9, 6};

    private static NumberColumn numbers(String name, int rows, IntToDoubleFunction value) {
        return NumberColumn.of(name, IntStream.range(0, rows).mapToDouble(value).toArray());
    }

    private static DateColumn dates(int rows, IntFunction<LocalDate> day) {
        return DateColumn.of("t", IntStream.range(0, rows).mapToObj(day).toArray(LocalDate[]::new));
    }

    private static TextColumn text(String name, int rows, IntFunction<String> cell) {
        return TextColumn.of(name, IntStream.range(0, rows).mapToObj(cell).toArray(String[]::new));
    }

    private static Table daily(int rows, IntToDoubleFunction value) {
        return Table.of(dates(rows, MONDAY::plusDays), numbers("y", rows, value));
    }

    /** A weekly pattern on a rising line, with noise of 0.5. */
    private static Table weekly(int rows) {
        Random random = new Random(1);
        return daily(rows, row -> truth(row) + 0.5 * random.nextGaussian());
    }

    private static double truth(int row) {
        return 50 + 0.1 * row + WEEK[row % 7];
    }

    private static Table rows(Table table, int from, int to) {
        return table.select(Indices.range(from, to));
    }

    private static Table changed(Table table, IntToDoubleFunction added) {
        NumberColumn y = table.numbers("y");
        return table.without(List.of("y")).with(numbers("y", y.rows(), row -> y.get(row) + added.applyAsDouble(row)));
    }

    /** Last year's values plus the trend err by 1.4 on these months, and a Gaussian process built by hand by 0.9. */
    @Test
    void carbonDioxideIsForecastForThreeYearsHoweverItsTimeIsWritten() {
        RealTable co2 = RealTable.load("co2", false);
        int rows = co2.targets().length;
        NumberColumn y = NumberColumn.of("y", co2.targets());
        for (Table table : List.of(
                Table.of(numbers("t", rows, row -> co2.points().get(row, 0)), y),
                Table.of(numbers("t", rows, row -> row), y),
                Table.of(dates(rows, LocalDate.of(1958, 3, 31)::plusMonths), y))) {
            Model model = TIMED.fit(rows(table, 0, rows - 36));
            Assessment later = model.certify(rows(table, rows - 36, rows));

            assertThat(model.forecast().orElseThrow().seasons()).containsExactly(12.0);
            assertThat(later.error()).isLessThan(1.2);
            assertThat(later.coverage().observed()).isGreaterThan(0.75);
            assertThat(later.trial().orElseThrow().horizon()).isEqualTo(36);
        }
    }

    @Test
    void theSavedModelHasSeenEveryRowInAnyOrderAndFillsItsGaps() {
        int[] present = Indices.where(200, row -> row < 100 || row > 109);
        Table table = weekly(200).select(present);
        Model model = TIMED.fit(table);
        Table shuffled = table.select(Splitter.shuffle(present.length, new SplittableRandom(1)));
        Model loaded = Samples.load(Samples.bytes(TIMED.fit(shuffled)));

        assertThat(model.provenance().trainingRows()).isEqualTo(190);
        assertThat(model.certificate().kind()).isEqualTo("estimate");
        Table all = daily(214, row -> 0);
        Predictions found = model.predict(all);
        // Well within the noise among the rows, in the gap and ahead; the pattern alone has a deviation of 3.7.
        for (int[] part : List.of(new int[] {0, 100}, new int[] {100, 110}, new int[] {200, 214})) {
            assertThat(model.certify(rows(daily(214, ForecastTest::truth), part[0], part[1]))
                            .error())
                    .isLessThan(part[0] == 0 ? 0.3 : 0.6);
        }
        assertThat(loaded.predict(all).values()).containsExactly(found.values());
        assertThat(model.predict(model.ahead(14)).values())
                .containsExactly(model.predict(rows(all, 200, 214)).values());
        assertThat(model.predict(Map.of("t", MONDAY.plusDays(205))).upper(0)).isEqualTo(found.upper(205));
    }

    @Test
    void seasonsOfAnyLengthAreFoundAtUnevenTimesAndNoneInNoise() {
        Random random = new Random(2);
        double[] times = random.doubles(300, 0, 300).toArray();
        Table waves = Table.of(
                NumberColumn.of("t", times),
                numbers("y", 300, row -> 3 * Math.sin(2 * Math.PI * times[row] / 17.3) + 0.3 * random.nextGaussian()));
        assertThat(TIMED.fit(waves).predict(Map.of("t", 18.25 * 17.3)).value(0)).isCloseTo(3, within(0.4));

        Table steps = Table.of(
                numbers("t", 1500, row -> row),
                numbers("y", 1500, row -> (row % 24 < 8 ? 0 : 5) + (row % 168 < 120 ? 3 : 0) + random.nextGaussian()));
        assertThat(TIMED.fit(steps).forecast().orElseThrow().seasons()).containsExactly(24.0, 168.0);

        assertThat(TIMED.fit(daily(200, row -> random.nextGaussian()))
                        .forecast()
                        .orElseThrow()
                        .seasons())
                .isEmpty();
    }

    @Test
    void seasonsGrowWithTheLevel() {
        Random random = new Random(3);
        IntToDoubleFunction law = row -> Math.exp(0.02 * row) * (20 + WEEK[row % 7]);
        Model model = TIMED.fit(daily(140, row -> law.applyAsDouble(row) * (1 + 0.02 * random.nextGaussian())));
        Predictions next = model.predict(model.ahead(14));
        for (int day = 0; day < 14; day++) {
            assertThat(next.value(day) / law.applyAsDouble(140 + day)).isCloseTo(1, within(0.03));
        }
    }

    /** A walk's error after h steps has the deviation √h. */
    @Test
    void intervalsWidenAsAWalksErrorsDoAndCoverWhatTheyAimTo() {
        Random random = new Random(4);
        double covered = 0;
        double growth = 0;
        for (int run = 0; run < 40; run++) {
            double[] walk = numbers("y", 216, row -> random.nextGaussian()).values();
            Arrays.parallelPrefix(walk, Double::sum);
            Table table = Table.of(numbers("t", 216, row -> row), NumberColumn.of("y", walk));
            Model model = TIMED.fit(rows(table, 0, 200));
            Predictions next = model.predict(model.ahead(16));
            growth += (next.upper(15) - next.lower(15)) / (next.upper(0) - next.lower(0)) / 40;
            covered += model.certify(rows(table, 200, 216)).coverage().observed() / 40;
        }
        assertThat(growth).isBetween(3.2, 4.8);
        assertThat(covered).isBetween(0.84, 0.96);
    }

    /** The logarithms are white noise of deviation ½, so the quantiles are 100 exp(z / 2). */
    @Test
    void quantilesFollowTheSkewAndNothingPositiveIsForecastBelowZero() {
        Random random = new Random(8);
        Model model =
                Samples.load(Samples.bytes(TIMED.fit(daily(1000, row -> 100 * Math.exp(random.nextGaussian() / 2)))));
        Predictions next = model.predict(model.ahead(1));
        assertThat(new double[] {
                    next.quantile(0, 0.05) / 43.9, next.quantile(0, 0.5) / 100, next.quantile(0, 0.95) / 227.6
                })
                .containsExactly(new double[] {1, 1, 1}, within(0.15));
        assertThat(next.withCoverage(0.5).upper(0)).isCloseTo(next.quantile(0, 0.75), within(1e-6));
        assertThat(model.guaranteesCoverage(0.9)).isFalse();

        Model falling = TIMED.fit(daily(100, row -> Math.max(96 - row + random.nextGaussian(), 0)));
        Predictions later = falling.predict(falling.ahead(30));
        assertThat(later.value(29)).isZero();
        assertThat(later.lower(29)).isZero();
    }

    @Test
    void noBacktestSeesARowAfterItsOrigin() {
        Table table = weekly(200);
        List<Forecast.Trace> before = traces(table);
        List<Forecast.Trace> after = traces(changed(table, row -> row < 186 ? 0 : 3 * Math.sin(row)));
        assertThat(before).hasSizeGreaterThan(2);
        assertThat(before.get(0).times()).hasSize(14);
        assertThat(after)
                .map(Forecast.Trace::predicted)
                .isEqualTo(before.stream().map(Forecast.Trace::predicted).toList());
        assertThat(traces(changed(table, row -> row == 185 ? 1 : 0)).get(0).predicted())
                .isNotEqualTo(before.get(0).predicted());
    }

    private static List<Forecast.Trace> traces(Table table) {
        return TIMED.fit(table).assessment().trial().orElseThrow().traces();
    }

    /** On a line of slope 1 the last value errs by h after h steps, and last week's by 7 or 14. */
    @Test
    void baselinesAreTheLastValueAndLastSeasonsAndLosingToThemIsSaid() {
        Model line = TIMED.horizon(10).fit(daily(100, row -> row));
        Forecast.Trial trial = line.assessment().trial().orElseThrow();
        assertThat(trial.reach()).isEqualTo("10 days");
        assertThat(trial.lastValue()).isCloseTo(Math.sqrt(38.5), within(1e-9));
        assertThat(trial.lastSeason().orElseThrow()).isCloseTo(Math.sqrt(0.7 * 49 + 0.3 * 196), within(1e-9));
        assertThat(line.assessment().baseline()).isEqualTo(trial.lastValue());
        assertThat(line.notes()).isEmpty();

        assertThat(line.certify(rows(daily(110, row -> 99.5), 100, 110)).notes())
                .contains("The forecasts did not beat repeating the last value.");
        assertThatThrownBy(() -> TIMED.horizon(60).fit(daily(100, row -> row)))
                .hasMessageContaining("at most 49 steps");
    }

    @Test
    void slipsAreIgnoredAndANewLevelIsFollowed() {
        Table slips = changed(
                weekly(200),
                row -> row == 3 || row == 199
                        ? 5000
                        : row == 60 ? -9999 - weekly(200).numbers("y").get(60) : 0);
        Table mistyped = slips.without(List.of("t"))
                .with(dates(200, row -> MONDAY.plusDays(row).plusYears(row == 80 ? 180 : 0)));
        Model model = TIMED.fit(mistyped);
        assertThat(model.ahead(1).column("t").text(0))
                .isEqualTo(MONDAY.plusDays(200).toString());
        assertThat(model.predict(model.ahead(1)).value(0)).isCloseTo(truth(200), within(1.5));
        assertThat(String.join(" ", model.notes()))
                .contains("row 81, column 't' has 2204", "-9999 in row 61", "ignores 2 rows");

        Model shifted = TIMED.fit(changed(weekly(200), row -> row < 192 ? 0 : 300));
        assertThat(shifted.predict(shifted.ahead(1)).value(0)).isCloseTo(truth(200) + 300, within(25.0));
    }

    @Test
    void otherColumnsCountWhereTheyHelpAndAreThenAskedFor() {
        Random random = new Random(5);
        NumberColumn price = numbers("price", 228, row -> 4 + 6 * random.nextDouble());
        Table idle = weekly(228).with(price);
        Table sales = changed(idle, row -> price.get(row) < 6 ? 12 : 0);
        Model model = Samples.load(Samples.bytes(TIMED.fit(rows(sales, 0, 200))));

        // The step in price alone has a deviation of 5.7, of which a straight line leaves 3.3.
        assertThat(model.certify(rows(sales, 200, 228)).error()).isLessThan(1.8);
        assertThat(model.forecast().orElseThrow().needs()).map(Field::name).containsExactly("price");
        assertThatThrownBy(() -> model.ahead(7))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("future values of 'price'");

        Model alone = TIMED.fit(idle);
        assertThat(alone.ahead(7).rows()).isEqualTo(7);
        assertThat(alone.notes()).containsExactly("Left out 'price': no help beyond the series' own past.");
    }

    @Test
    void eachSeriesOfAPanelHasItsOwnLevelAndAYoungOneBorrowsItsSeason() {
        Random random = new Random(6);
        double[] levels = {10, 40, 200, 3000, 90, 500};
        Table whole = Table.of(
                text("shop", 600, row -> "s" + row % 6),
                dates(600, row -> MONDAY.plusDays(row / 6)),
                numbers(
                        "y",
                        600,
                        row -> levels[row % 6] * (1 + WEEK[row / 6 % 7] / 20 + 0.01 * random.nextGaussian())));
        Table panel = whole.select(Indices.where(600, row -> row % 6 < 5 || row / 6 >= 97));
        Model model = TIMED.group("shop").fit(panel);

        Table next = model.ahead(7);
        Predictions found = model.predict(next);
        for (int row = 0; row < 42; row++) {
            assertThat(next.column("shop").text(row)).isEqualTo("s" + row / 7);
            assertThat(found.value(row) / levels[row / 7]).isCloseTo(1 + WEEK[(100 + row % 7) % 7] / 20, within(0.03));
        }
        Predictions stranger = model.predict(Map.of("shop", "new", "t", MONDAY.plusDays(100)));
        assertThat(stranger.upper(0)).isGreaterThan(1000);
        assertThat(stranger.notes()).singleElement().asString().contains("new category");

        for (Trainer same : List.of(TIMED, Samples.AUTO, Mercer.trainer().like(model))) {
            assertThat(same.fit(panel).predict(next).values()).containsExactly(found.values());
        }
    }

    @Test
    void rowsThatTheUserHoldsOutStayOutAndJudgeOneForecast() {
        Table table = weekly(200);
        Model early = TIMED.fit(rows(table, 0, 180));
        Fit held = TIMED.holdout(0.1).run(table);
        Model tested = TIMED.test(rows(table, 180, 200)).fit(rows(table, 0, 180));

        assertThat(held.heldOut().rows()).isEqualTo(20);
        for (Model model : List.of(held.model(), tested)) {
            assertThat(model.assessment().error())
                    .isEqualTo(early.certify(held.heldOut()).error());
            assertThat(model.assessment().trial().orElseThrow().reach()).isEqualTo("20 days");
            assertThat(model.ahead(1).column("t").text(0))
                    .isEqualTo(MONDAY.plusDays(180).toString());
        }
    }

    @Test
    void eventsClassesAndNamedKernelsGetAnOrdinaryModelThatHasSeenTheLatestRows() {
        Random random = new Random(7);
        Table events = Table.of(
                dates(300, row -> MONDAY.plusDays(row / 10)),
                numbers("x", 300, row -> random.nextGaussian()),
                text("kind", 300, row -> row >= 250 && row % 2 == 0 ? "late" : row % 3 == 0 ? "a" : "b"));
        Table numbers = events.with(numbers(
                "y", 300, row -> events.numbers("x").get(row) + (row >= 250 && row % 2 == 0 ? 3 : 0)));
        Model model = TIMED.fit(numbers);
        assertThat(model.forecast()).isEmpty();
        assertThat(model.provenance().trainingRows()).isEqualTo(300);
        // The figure is that of a model that had not met the late kind.
        assertThat(model.assessment().error()).isGreaterThan(1.5);
        assertThat(model.predict(Map.of("x", 0, "kind", "late")).value(0)).isGreaterThan(2);
        assertThat(TIMED.holdout(0.2)
                        .fit(numbers)
                        .predict(Map.of("x", 0, "kind", "late"))
                        .value(0))
                .isLessThan(1);
        assertThat(model.certify(rows(numbers, 240, 300)).rowsSeenInTraining()).isEqualTo(60);
        assertThat(model.predict(Map.of("x", 0, "kind", "a")).quantile(0, 0.01)).isNegative();
        assertThatThrownBy(() -> model.ahead(3)).hasMessageContaining("no forecast");
        assertThatThrownBy(() -> TIMED.horizon(3).fit(numbers)).hasMessageContaining("is for a forecast");

        assertThat(TIMED.target("kind").fit(numbers).labels()).containsExactly("a", "b", "late");
        Model signs =
                TIMED.fit(events.with(text("y", 300, row -> events.numbers("x").get(row) > 0 ? "up" : "down")));
        assertThat(signs.provenance().trainingRows()).isEqualTo(300);
        assertThat(signs.predict(Map.of("x", 1, "kind", "a")).set(0)).containsExactly("up");

        Model named = Samples.FIXED.time("t").fit(daily(100, row -> row < 70 ? Math.sin(row) : 5));
        assertThat(named.forecast()).isEmpty();
        assertThat(named.notes()).anyMatch(note -> note.contains("did not beat repeating the last value"));
    }
}
