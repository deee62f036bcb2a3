package dev.mercer.internal.encoding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.internal.encoding.TableEncoder.Scaling;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.SparsePoints;
import dev.mercer.table.Column;
import dev.mercer.table.DateColumn;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EncoderTest {
    /** The mean is 5 and the population deviation 2. */
    private static final double[] SAMPLE = {2, 4, 4, 4, 5, 5, 7, 9};

    private static TableEncoder fit(Column... columns) {
        return TableEncoder.fit(Table.of(columns), Scaling.STANDARD).encoder();
    }

    private static String[] names(TableEncoder encoder) {
        return IntStream.range(0, encoder.columns()).mapToObj(encoder::name).toArray(String[]::new);
    }

    @ParameterizedTest
    @CsvSource({"1, 0", "1e9, 0", "1, 1700000000", "1e-12, 0", "1e300, 0", "1e-300, 0"})
    void standardisesWhateverTheUnitAndOrigin(double unit, double origin) {
        NumberColumn x = NumberColumn.of(
                "x", Arrays.stream(SAMPLE).map(v -> v * unit + origin).toArray());
        TableEncoder encoder = fit(x);
        assertThat(encoder.encode(Table.of(x)).oneHot().column(0))
                .containsExactly(new double[] {-1.5, -0.5, -0.5, -0.5, 0, 0, 1, 2}, within(1e-14));
        assertThat(encoder.scale(0) / unit).isCloseTo(2, within(1e-14));
        assertThat((encoder.centre(0) - origin) / unit).isCloseTo(5, within(1e-14));
    }

    @Test
    void passesUnscaledValuesThroughExactly() {
        Table table = Table.of(NumberColumn.of("x", 0.1, 1e300, -Math.PI), NumberColumn.of("one", 1, 1, 1));
        assertThat(TableEncoder.fit(table, Scaling.NONE)
                        .encoder()
                        .encode(table)
                        .oneHot()
                        .data())
                .containsExactly(0.1, 1e300, -Math.PI);
        assertThat(TableEncoder.fit(table, Scaling.NONE_KEEPING_CONSTANTS)
                        .encoder()
                        .encode(table)
                        .row(0))
                .containsExactly(0.1, 1);
    }

    @Test
    void leavesOutConstantsAndIdentifiers() {
        TableEncoder.Fitted fitted = TableEncoder.fit(
                Table.of(
                        NumberColumn.of("tenth", 0.1, 0.1, 0.3 - 0.2, 0.1),
                        NumberColumn.of("tiny", 1e-12, 2e-12, 3e-12, 1e-12),
                        TextColumn.of("same", "a", "a", "a", "a"),
                        TextColumn.of("name", "Ann", "Bo", "Cy", "Di")),
                Scaling.STANDARD);
        assertThat(names(fitted.encoder())).containsExactly("tiny");
        assertThat(fitted.notes()).hasSize(2);
        assertThat(fitted.notes().get(0)).contains("'tenth', 'same'", "constant");
        assertThat(fitted.notes().get(1)).contains("'name'", "names each row");
        assertThatThrownBy(() -> fit(NumberColumn.of("c", 1, 1)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("'c'");
    }

    @Test
    void fillsAndFlagsMissingCells() {
        Table table = Table.of(NumberColumn.of("x", 1, Double.NaN, 3), TextColumn.of("t", "b", "a", null));
        TableEncoder encoder = TableEncoder.fit(table, Scaling.STANDARD).encoder();
        assertThat(names(encoder)).containsExactly("x", "x (missing)", "t");
        Encoded encoded = encoder.inspect(table);
        assertThat(encoded.points().row(1)).containsExactly(0, 1, 0);
        assertThat(encoded.points().row(2)).containsExactly(1, 0, 2);
        assertThat(encoded.points().categories(2)).isEqualTo(3);
        assertThat(encoded.surprises().list()).isEmpty();
    }

    @Test
    void matchesColumnsAndCategoriesByNameAndCountsNewOnes() {
        TableEncoder encoder =
                fit(NumberColumn.of("x", 1, 3, 1, 3), TextColumn.of("town", "Oslo", "Bern", "Oslo", "Bern"));
        Encoded encoded = encoder.inspect(Table.of(
                TextColumn.of("TOWN", "bern ", "Rome", "Oslo", "Riga"), NumberColumn.of("x", 1, 1, 3, Double.NaN)));
        assertThat(encoded.points().oneHot().data()).containsExactly(-1, 1, 0, -1, 0, 0, 1, 0, 1, 0, 0, 0);
        assertThat(encoded.surprises().plus(encoded.surprises()).notes(0))
                .anyMatch(note -> note.startsWith("4 rows have a new category in column 'TOWN', such as 'Rome'"))
                .anyMatch(note -> note.startsWith("2 rows have no value in column 'x'"));
        assertThatThrownBy(() -> encoder.encode(Table.of(NumberColumn.of("x", 1))))
                .hasMessageContaining("no column 'town'");
    }

    @Test
    void countsASurpriseOnceHoweverOftenItsColumnIsEncoded() {
        TableEncoder once = fit(TextColumn.of("t", "a", "b"));
        TableEncoder twice = new TableEncoder(once.inputs(), List.of(once.encoding(0), once.encoding(0)));
        assertThat(twice.inspect(Table.of(TextColumn.of("t", "c"))).surprises().list())
                .hasSize(1);
    }

    @Test
    void learnsOnlyFromTheRowsItIsGiven() {
        Table table = Table.of(TextColumn.of("t", "a", "b", "a", "held out"), NumberColumn.of("x", 1, 2, 3, 99));
        assertThat(TableEncoder.fit(table.select(new int[] {0, 1, 2}), Scaling.STANDARD)
                        .encoder())
                .isEqualTo(fit(TextColumn.of("t", "a", "b", "a"), NumberColumn.of("x", 1, 2, 3)));
    }

    @Test
    void measuresHowFarARowLiesOutside() {
        Encoded encoded = fit(NumberColumn.of("x", 10, 20)).inspect(Table.of(NumberColumn.of("x", 15, 21, -10, 1e308)));
        assertThat(encoded.outside()).startsWith(0.0, 0.1, 2.0);
        assertThat(IntStream.range(0, 4).filter(encoded::far)).containsExactly(2, 3);
        assertThat((float) Math.pow(encoded.points().row(3)[0], 2)).isFinite();
    }

    private static DateColumn days(int count, int step) {
        LocalDate start = LocalDate.of(2020, 1, 1);
        return DateColumn.of(
                "d",
                IntStream.range(0, count)
                        .mapToObj(i -> start.plusDays((long) i * step))
                        .toArray(LocalDate[]::new));
    }

    @Test
    void givesADateItsTrendAndTheCyclesThatItShows() {
        assertThat(names(fit(days(60, 30)))).containsExactly("d", "d (sine of year)", "d (cosine of year)");
        TableEncoder daily = fit(days(30, 1));
        assertThat(names(daily)).containsExactly("d", "d (sine of week)", "d (cosine of week)");
        // 1970 began on a Thursday, as 2 January 2020 is.
        Points points = daily.encode(Table.of(days(30, 1)));
        assertThat(points.row(1)[2]).isCloseTo(1, within(1e-9));
        assertThat(points.row(9)[1]).isCloseTo(Math.sin(2 * Math.PI / 7), within(1e-9));
    }

    @Test
    void encodesOneRowOfJavaValues() {
        TableEncoder encoder = fit(NumberColumn.of("x", 1, 3), TextColumn.of("ok", "no", "yes"), days(2, 2));
        Map<String, Object> row = new HashMap<>(Map.of("x", 3, "ok", true, "d", LocalDate.of(2020, 1, 1)));
        assertThat(encoder.encode(Table.ofRow(row)).row(0)).containsExactly(1, 1, -1);
        row.putAll(Map.of("x", "1.0", "d", "2020-01-03"));
        row.put("ok", null);
        assertThat(encoder.encode(Table.ofRow(row)).row(0)).containsExactly(-1, -1, 1);
        row.put("x", "1f");
        assertThatThrownBy(() -> encoder.encode(Table.ofRow(row))).hasMessageContaining("'1f' is not a number");
    }

    @Test
    void scalesASparseBlockWithoutFillingIt() {
        int[] starts = {0, 1, 1};
        Table wide = Table.of(new SparsePoints(1000, starts, new int[] {0}, new double[] {6}));
        Points points = TableEncoder.fit(wide, Scaling.STANDARD).encoder().encode(wide);
        assertThat(points).isInstanceOf(SparsePoints.class);
        assertThat(points.row(0)[0]).isEqualTo(2);
        Table narrow = Table.of(new SparsePoints(1, starts, new int[] {0}, new double[] {6}));
        assertThat(TableEncoder.fit(narrow, Scaling.STANDARD)
                        .encoder()
                        .encode(narrow)
                        .oneHot()
                        .data())
                .containsExactly(1, -1);
    }
}
