package dev.mercer.model;

import static dev.mercer.model.Populations.bound;
import static dev.mercer.model.Populations.days;
import static dev.mercer.model.Populations.gaussian;
import static dev.mercer.model.Populations.labelled;
import static dev.mercer.model.Populations.noisy;
import static dev.mercer.model.Populations.numbers;
import static dev.mercer.model.Populations.sales;
import static dev.mercer.model.Populations.shuffled;
import static dev.mercer.model.Populations.table;
import static dev.mercer.model.Populations.text;
import static dev.mercer.model.Samples.AUTO;
import static dev.mercer.model.Samples.FIXED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.certificate.Certificate;
import dev.mercer.model.Assessment.Alternative;
import dev.mercer.numeric.Workers;
import dev.mercer.table.Column;
import dev.mercer.table.Field;
import dev.mercer.table.Table;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Units, series and counters that no one declared. */
class HiddenStructureTest {
    private final Random random = new Random(1);
    private final double[] effects = random.doubles(400, -10, 10).toArray();

    /** Ten rows for each of 80 patients, whose own effect has a deviation of 5.8. */
    private Table visits(int firstPatient, Column names) {
        double[][] cells = gaussian(800, 2, random);
        return table(cells, row -> cells[row][0] + effects[firstPatient + row / 10] + 0.3 * random.nextGaussian())
                .with(names);
    }

    private Table visits(int firstPatient) {
        return visits(firstPatient, text("patient_id", 800, row -> "P" + (firstPatient + row / 10)));
    }

    @Test
    void aClaimSaysThatItIsAboutKnownPatientsAndEstimatesTheErrorOnNewOnes() {
        for (Column names : List.of(
                text("patient_id", 800, row -> "P" + row / 10),
                text("who", 800, row -> "P" + row / 10),
                numbers("pid", 800, row -> Math.floorDiv(row, 10)),
                numbers("height", 800, row -> Math.sqrt(Math.floorDiv(row, 10))),
                numbers("subjectNo", 800, row -> 100 + row / 10))) {
            Model model = Samples.load(Samples.bytes(AUTO.fit(visits(0, names))));
            Alternative unknown =
                    model.assessment().doubt().orElseThrow().alternatives().get(0);

            assertThat(model.certificate().toString()).contains("with no new " + names.name());
            assertThat(unknown.about()).isEqualTo(Alternative.Population.NEW_UNITS);
            assertThat(unknown.error()).isBetween(5.0, 7.0);
        }
        assertThat(FIXED.independent(true).fit(visits(0)).certificate().toString())
                .doesNotContain("patient_id");
    }

    @Test
    void laterRowsOfNewPatientsCountByPatient() {
        Model model = FIXED.cap(20).fit(visits(0));
        Certificate.Guarantee known =
                (Certificate.Guarantee) model.certify(visits(0)).certificate();
        Certificate.Guarantee others =
                (Certificate.Guarantee) model.certify(visits(100)).certificate();
        Assessment declared = model.evaluate(visits(40), Optional.of("patient_id"), false, Workers.inline())
                .assess();

        assertThat(known.knownUnit()).contains("patient_id");
        assertThat(known.units()).isEqualTo(800);
        assertThat(others.knownUnit()).isEmpty();
        assertThat(others.units()).isEqualTo(80);
        assertThat(declared.certificate().units()).isEqualTo(40);
    }

    @Test
    void aGroupIsKnownHoweverItsNumberIsSpelled() {
        Model model = FIXED.group("patient")
                .holdout(0)
                .fit(visits(0, numbers("patient", 800, row -> Math.floorDiv(row, 10))));
        for (String format : List.of("%d.0", "%03d", "%d,00", "%de0")) {
            Table later = visits(0, text("patient", 800, row -> String.format(Locale.ROOT, format, 70 + row / 10)));

            assertThat(model.certify(later).rowsSeenInTraining()).as(format).isEqualTo(100);
        }
    }

    /** Random walks of 120 steps, each from its own level, one after the other. */
    private Table walks(int count, double weightOfColumn) {
        double[][] cells = gaussian(120 * count, 1, random);
        double[] walk = new double[cells.length];
        for (int row = 0; row < walk.length; row++) {
            walk[row] = row % 120 == 0 ? 100 * random.nextGaussian() : walk[row - 1] + random.nextGaussian();
        }
        return table(cells, row -> walk[row] + weightOfColumn * cells[row][0]);
    }

    @Test
    void aSeriesIsFoundInAnyOrderAndWithinEachUnitOfAPanel() {
        Column stores = text("store", 1200, row -> "s" + row / 120);
        Table panel = walks(10, 1).with(days("date", 1200, row -> row % 120));
        List<Table> tables = List.of(
                walks(1, 1).with(days("when", 120, row -> row)),
                walks(1, 100).with(days("when", 120, row -> 7 * row)),
                walks(1, 1).with(numbers("year", 120, row -> 1990 + row / 12.0)),
                walks(1, 1).with(numbers("day", 120, row -> 3 * row + random.nextInt(3))),
                panel.with(stores),
                panel.with(text("region", 1200, row -> "r" + row / 600))
                        .with(text("item", 1200, row -> "i" + row / 120 % 5)),
                walks(10, 1)
                        .with(numbers("week", 1200, row -> row % 120))
                        .with(numbers("shop", 1200, row -> Math.floorDiv(row, 120))));

        for (Table rows : tables) {
            for (Table ordered : List.of(rows, shuffled(rows))) {
                Fit fit = FIXED.holdout(0.25).run(ordered);
                assertThat(fit.model().certificate().kind()).as("%s", rows).isEqualTo("estimate");
                assertThat(IntStream.range(0, fit.heldOut().rows())
                                .map(row -> (fit.heldOut().rowNumber(row) - 1) % 120))
                        .allMatch(step -> step >= 90);
            }
        }
        assertThat(FIXED.independent(true).fit(noisy(200, random)).certificate().kind())
                .isEqualTo("guarantee");
    }

    @Test
    void timesThatMerelyDescribeIndependentRowsKeepTheGuarantee() {
        int[] days = random.ints(2000, 0, 700).toArray();
        int[] years = random.ints(2000, 0, 30).toArray();
        double[][] cells = gaussian(2000, 2, random);
        Table sales = table(
                        cells,
                        row -> 3 * cells[row][0] + days[row] / 700.0 + years[row] / 5.0 + 0.3 * random.nextGaussian())
                .with(days("sold", 2000, row -> days[row]))
                .with(days("owner_birth_date", 2000, row -> -365 * years[row]))
                .with(numbers("year_built", 2000, row -> 1990 + years[row]))
                .with(text("town", 2000, row -> "t" + (int) Math.sqrt(random.nextInt(2500))));

        assertThat(FIXED.fit(sales).certificate().toString()).contains("sure: on new rows like these, the");
    }

    @Test
    void aColumnThatCountsTheRowsIsNotLearnedFrom() {
        Table sorted = labelled(gaussian(400, 2, random), row -> row < 200);
        List<Table> tables = List.of(
                sorted.with(numbers("n", 400, row -> row + 1)),
                shuffled(sorted.with(numbers("case", 400, row -> 5000 + 10 * row))),
                sorted.with(numbers("CustomerID", 400, row -> 100 * row + random.nextInt(100))));

        for (Table rows : tables) {
            Model model = FIXED.fit(rows);
            assertThat(model.inputs()).extracting(Field::name).containsExactly("x1", "x2");
            assertThat(bound(model.certificate())).isGreaterThan(0.5);
            assertThat(model.notes()).anyMatch(note -> note.contains("count or name the rows"));
        }
        assertThat(FIXED.features(List.of("x1", "n")).fit(tables.get(0)).inputs())
                .hasSize(2);
        assertThat(FIXED.fit(sorted.with(numbers("income", 400, row -> random.nextInt(10_000_000))))
                        .inputs())
                .hasSize(3);
    }
}
