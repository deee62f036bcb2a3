package dev.mercer.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.table.ColumnType;
import dev.mercer.table.Field;
import dev.mercer.table.Schema;
import dev.mercer.table.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reports that have totals among their rows. */
class SubtotalsTest extends TableFiles {
    private static final String HEADER = "site,x,y\n";

    /** Groups of rows, each followed or preceded by a row made from its site and its sum of y. */
    private static String report(List<String> sites, int rows, String before, String after) {
        Random random = new Random(1);
        StringBuilder text = new StringBuilder();
        for (String site : sites) {
            StringBuilder group = new StringBuilder();
            int cents = 0;
            for (int i = 0; i < rows; i++) {
                int y = random.nextInt(10_000);
                cents += y;
                group.append(site + "," + random.nextInt(9) + "," + y / 100.0 + "\n");
            }
            String sum = Double.toString(cents / 100.0);
            text.append(before.formatted(site, sum)).append(group).append(after.formatted(site, sum));
        }
        return text.toString();
    }

    private static final List<String> SITES = List.of("bay", "east", "hill", "north", "west");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "%s Total,,%s",
                "Totals for %s,,%s",
                "Sub-total:,,%2$s",
                "TOTAL,4,%2$s",
                "%s Ergebnis,,%s",
                "%s,Subtotal,%s",
                "All,,%2$s",
                ",,%2$s",
                "NULL,,%2$s",
                "%s Total,,"
            })
    void leavesOutSubtotalsBelowOrAboveTheirRows(String total) {
        Table clean = read(HEADER + report(SITES, 60, "", ""));
        Table above = read(HEADER + report(SITES, 60, total + "\n", ""));
        assertSameCells(above, clean);
        Table below = read(HEADER + report(SITES.subList(0, 4), 60, "", total + "\n") + "west,1,2\n".repeat(9));
        assertSameCells(below.select(Indices.range(0, 240)), clean.select(Indices.range(0, 240)));
        assertThat(below.rows()).isEqualTo(249);
        assertThat(below.rowNumber(60)).isEqualTo(63);
        assertThat(below.notes()).singleElement().asString().startsWith("Left out row 62 (");
    }

    @Test
    void leavesOutTotalsOfTotalsWhateverColumnsAreRead() {
        String years = "year,site,y\n"
                + "2019,a,10.5\n2019,a,20\n2019,a Total,30.5\n2019,b,1\n2019,b,2\n2019,b Total,3\n2019 Total,,33.5\n"
                + "2020,a,7.5\n2020,a Total,7.5\n2020,b,40\n2020,b,2\n2020,b Total,42\n2020 Total,,49.5\n"
                + "2021,c,5\n".repeat(9);
        List<String> expected =
                cells(read("y\n10.5\n20\n1\n2\n7.5\n40\n2\n" + "5\n".repeat(9)).column("y"));
        assertThat(cells(read(years).column("y"))).isEqualTo(expected);
        assertThat(read(years).text("site").labels()).containsExactly("a", "b", "c");
        assertThat(read(years).column("year").type()).isEqualTo(ColumnType.NUMBER);
        assertThat(cells(
                        read(years, ReadOptions.DEFAULTS.withOnly(List.of("y"))).column("y")))
                .isEqualTo(expected);
    }

    @Test
    void leavesOutEveryLevelOfARollup() {
        StringBuilder rollup = new StringBuilder("site,year,month,y\n");
        for (int site = 1; site <= 3; site++) {
            for (int year = 2019; year <= 2020; year++) {
                int y = site * year;
                rollup.append("s%1$d,%2$d,1,%3$d\ns%1$d,%2$d,2,7\ns%1$d,%2$d,,%4$d\n".formatted(site, year, y, y + 7));
            }
            rollup.append("s%d,,,%d\n".formatted(site, site * (2019 + 2020) + 14));
        }
        assertThat(cells(read(rollup + ",,,24276\n").column("month")))
                .hasSize(12)
                .containsOnly("1", "2");
    }

    @Test
    void leavesThemOutOfAFileThatIsReadInBatches() {
        Path report = file(HEADER + report(SITES, 9000, "", "%s Total,,%s\n"));
        Schema schema = Schema.of(List.of(new Field("x", ColumnType.NUMBER), new Field("y", ColumnType.NUMBER)));
        int rows = 0;
        try (TableStream stream = Tables.open(report, ReadOptions.DEFAULTS, schema, List.of())) {
            for (TableStream.Batch batch = stream.next(); batch != null; batch = stream.next()) {
                rows += batch.table().rows();
            }
        }
        assertThat(rows).isEqualTo(45_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Total", "Total Recall", "Cholesterol Total", "All", ""})
    void keepsRowsThatAreOnlyNamedLikeTotals(String label) {
        Random random = new Random(1);
        StringBuilder text = new StringBuilder("site,step,flag,count,year\n");
        for (int row = 0; row < 300; row++) {
            text.append("%s,%d,%d,%d,2020\n"
                    .formatted(row % 3 == 2 ? label : "east", row % 3 + 1, random.nextInt(2), random.nextInt(4)));
        }
        assertThat(read(text + "east,1,1,1,2020\n").rows()).isEqualTo(301);
        assertThat(read("site,n\neast,1\neast,2\n" + label + ",3\n" + "east,5\n".repeat(9))
                        .rows())
                .isEqualTo(12);
    }
}
