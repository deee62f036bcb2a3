package dev.mercer.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mercer.certificate.Basis;
import dev.mercer.internal.columns.Notation;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.SparsePoints;
import dev.mercer.table.Column;
import dev.mercer.table.DateColumn;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A cell that is plainly wrong is named, and the other rows are learned. The noise in these tables is 0.3. */
class WildCellsTest {
    private static final Trainer TRAINER = Samples.FIXED.lengthScale(1).lambda(1e-4);
    private static final Trainer ALL = TRAINER.holdout(0);
    private static final Table CLEAN = Samples.curve(400, 1);
    private static final Table FRESH = Samples.curve(400, 2);
    private static final double GOOD = 0.45;

    /** The table with the first cells of a column replaced. */
    private static Table planted(Table table, String name, double... cells) {
        double[] values = table.continuous(name).values();
        System.arraycopy(cells, 0, values, 0, cells.length);
        return replaced(
                table,
                table.column(name) instanceof DateColumn
                        ? new DateColumn(name, values, Notation.PLAIN)
                        : NumberColumn.of(name, values));
    }

    private static Table replaced(Table table, Column column) {
        return Table.of(table.columns().stream()
                .map(old -> old.name().equals(column.name()) ? column : old)
                .toList());
    }

    private static double[] times(int count, double value) {
        return IntStream.range(0, count).mapToDouble(row -> value).toArray();
    }

    @ParameterizedTest
    @ValueSource(doubles = {-3.4028235e38, 1e12, -9999, 999_999, 70})
    void aWildFeatureGivesTheModelOfAnEmptyCell(double wild) {
        Model model = ALL.fit(planted(CLEAN, "a", wild, wild));
        Model expected = ALL.fit(planted(CLEAN, "a", Double.NaN, Double.NaN));
        assertThat(model.predict(FRESH).values())
                .isEqualTo(expected.predict(FRESH).values());
        assertThat(model.certify(FRESH).error()).isLessThan(GOOD);
        assertThat(model.notes())
                .anyMatch(note -> note.contains("'a'") && note.contains(NumberColumn.format(wild) + " in row 2"));
    }

    @Test
    void aWildFeatureAtPredictionIsAnEmptyCellToo() {
        Model model = Samples.load(Samples.bytes(ALL.fit(CLEAN)));
        Predictions found = model.predict(planted(FRESH, "b", -9999));
        assertThat(found.values())
                .isEqualTo(model.predict(planted(FRESH, "b", Double.NaN)).values());
        assertThat(found.notes()).anyMatch(note -> note.contains("'b'") && note.contains("-9999 in row 1"));
    }

    @Test
    void aWildDateLeavesTheTrendWhileALaterOneIsBelieved() {
        double day = DateColumn.SECONDS_PER_DAY;
        double[] seconds = Arrays.stream(CLEAN.numbers("b").values())
                .map(b -> 1.6e9 + 10 * day * b)
                .toArray();
        Table dated = replaced(CLEAN, new DateColumn("b", seconds, Notation.PLAIN));
        Model model = ALL.fit(planted(dated, "b", 0, 253_402_214_400.0));
        assertThat(model.predict(dated).values())
                .isEqualTo(ALL.fit(planted(dated, "b", Double.NaN, Double.NaN))
                        .predict(dated)
                        .values());
        assertThat(model.notes()).anyMatch(note -> note.contains("1970-01-01 in row 1, 9999-12-31 in row 2"));
        assertThat(model.predict(planted(dated, "b", 1.6e9 + 3650 * day))
                        .surprises()
                        .list())
                .isEmpty();
    }

    @Test
    void aWildValueInASparseBlockIsPassedOver() {
        Model model = ALL.fit(block(planted(CLEAN, "a", 1e12)));
        assertThat(model.notes()).anyMatch(note -> note.contains("1:1000000000000 in row 1"));
        Model scaled = ALL.scale(Scale.STANDARD).fit(block(planted(CLEAN, "a", 1e12)));
        assertThat(scaled.certify(block(FRESH)).error()).isLessThan(GOOD);
    }

    private static Table block(Table table) {
        double[][] cells = new double[table.rows()][];
        Arrays.setAll(cells, row ->
                new double[] {table.numbers("a").get(row), table.numbers("b").get(row)});
        return Table.of(SparsePoints.of(Points.of(cells))).with(table.column("y"));
    }

    @Test
    void wildTargetsAreNamedAndNotLearnedFromButStillKnown() {
        Table table = planted(CLEAN, "y", 123.4, -9999, 1e12, -9999, -210);
        Model model = Samples.load(Samples.bytes(ALL.fit(table)));
        assertThat(model.certify(FRESH).error()).isLessThan(GOOD);
        assertThat(model.notes()).anyMatch(note -> note.contains("5 rows: 123.4 in row 1, -9999 in row 2"));
        assertThat(model.certify(table).rowsSeenInTraining()).isEqualTo(400);
        Model folds = TRAINER.certificate(Basis.CROSS_VALIDATION).fit(table);
        assertThat(folds.certify(FRESH).error()).isLessThan(GOOD);
        assertThatThrownBy(() -> TRAINER.certificate(Basis.RADEMACHER).fit(table))
                .hasMessageContaining("every row");
    }

    @Test
    void aWildTargetCountsAmongTheRowsThatCertify() {
        Table test = planted(FRESH, "y", 2000);
        Model model = TRAINER.test(test).fit(CLEAN);
        assertThat(model.assessment().rows()).isEqualTo(400);
        assertThat(model.assessment().error()).isBetween(99.0, 101.0); // 2000 / √400
        assertThat(model.notes()).anyMatch(note -> note.contains("2000 in row 1"));

        int held = TRAINER.prepare(CLEAN).separation().split().heldOut()[0];
        double[] targets = CLEAN.numbers("y").values();
        targets[held] = 2000;
        Model split = TRAINER.fit(planted(CLEAN, "y", targets));
        assertThat(split.assessment().rows()).isEqualTo(80);
        assertThat(split.predict(FRESH).values())
                .isEqualTo(TRAINER.fit(CLEAN).predict(FRESH).values());
        assertThat(split.notes()).anyMatch(note -> note.contains("2000 in row " + (held + 1)));
    }

    @Test
    void aRepeatedTargetThatCouldBeRealIsRefusedUnlessARangeVouchesForIt() {
        Table table = planted(CLEAN, "y", times(40, 500));
        assertThatThrownBy(() -> ALL.fit(table))
                .hasMessageContainingAll("row 1, column 'y'", "withMissing(List.of(\"500\"))", "range()");
        assertThat(ALL.range(-10, 500).prepare(table).trainingSet().rows()).isEqualTo(400);
        assertThatThrownBy(() -> ALL.fit(planted(Samples.mapped(CLEAN, "y", y -> 400 + 50 * y), "y", times(5, 999))))
                .hasMessageContaining("withMissing(List.of(\"999\"))");
    }

    @Test
    void aCodeAmongTwoClassesDoesNotMakeThemAQuantity() {
        Table table = planted(Samples.mapped(CLEAN, "y", y -> y > 0 ? 1 : 0), "y", -9999);
        assertThatThrownBy(() -> ALL.fit(table))
                .hasMessageContainingAll("two values", "-9999 in row 1", "ReadOptions.withMissing(");
        assertThat(ALL.task(Task.REGRESSION).prepare(table).trainingSet().rows())
                .isEqualTo(399);
    }

    @Test
    void anEffectIsShownOverTheBelievedValues() {
        Model model = ALL.fit(planted(CLEAN, "a", times(100, -9999)));
        assertThat(model.effects()).extracting(Effect::column).contains("a");
        assertThat(model.effects()).flatExtracting(Effect::values).allMatch(value -> Math.abs(value) <= 1);
    }

    @Test
    void farTargetsThatAColumnExplainsAreKept() {
        String[] kinds = IntStream.range(0, 400)
                .mapToObj(row -> row < 4 ? "tower" : "house")
                .toArray(String[]::new);
        Table table = planted(CLEAN, "y", 480, 510, 530, 495).with(TextColumn.of("kind", kinds));
        assertThat(ALL.prepare(table).trainingSet().rows()).isEqualTo(400);
    }

    @Test
    void aLostDecimalPointIsFoundAmongSkewedAmountsWhoseTailStays() {
        Random random = new Random(3);
        double[][] cells = new double[1000][];
        Arrays.setAll(cells, row -> {
            double size = row == 0 ? -0.5 : random.nextGaussian();
            return new double[] {size, Math.exp(1.2 * size + 0.2 * random.nextGaussian())};
        });
        Table prices = Table.of(List.of("size", "y"), cells);
        assertThat(ALL.prepare(prices).trainingSet().targets().data())
                .isEqualTo(prices.numbers("y").values());
        assertThat(ALL.prepare(planted(prices, "y", 100 * cells[0][1]))
                        .trainingSet()
                        .targets()
                        .data())
                .isEqualTo(Indices.select(prices.numbers("y").values(), Indices.range(1, 1000)));
    }
}
