package dev.mercer.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.table.Column;
import dev.mercer.table.Schema;
import dev.mercer.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Files that are read with a model's types. */
class TableStreamTest extends TableFiles {
    private static Schema schema(Table training) {
        return training.schema(
                training.without(List.of("y")).columns().stream()
                        .map(Column::field)
                        .toList(),
                "y");
    }

    private Table readAfter(String training, String later) {
        Schema schema = schema(read(training));
        return Tables.read(file(later), ReadOptions.DEFAULTS, schema);
    }

    @Test
    void neverGuessesATypeAfresh() {
        String training = "code,size,y\nA1,1,1\nB2,2,1\n007,3,1\n";
        assertThat(contents(readAfter(training, "SIZE,other,Code\n,<1,007\n")))
                .containsExactly("code TEXT [007]", "size NUMBER []");
        assertThat(refusal(() -> readAfter(training, "code,size\nA1,big\n")))
                .contains("row 2", "'size'", "'big'", "in training");
        assertThat(refusal(() -> readAfter("day,y\n2020-01-31,1\n", "day\n43861\n")))
                .contains("'43861' is not a date");
    }

    @Test
    void namesAMissingColumn() {
        assertThat(refusal(() -> readAfter("age,mass,y\n1,2,3\n", "age,masse\n1,2\n")))
                .contains("no column 'mass'", "'masse'");
        assertThat(refusal(() -> readAfter("t,T,y\n1,2,3\n", "t,x\n1,2\n"))).contains("no column 'T'");
    }

    @Test
    void readsAShortFileInTheTrainingFilesNotation() {
        String later = "day;mass\n03/04/2020;1,234\n";
        assertThat(contents(readAfter("day;mass;y\n04/25/2020;0,5;1\n", later)))
                .containsExactly("day DATE [2020-03-04]", "mass NUMBER [1.234]");
        assertThat(refusal(() -> readAfter("day,y\n2020-04-25,1\n", later))).contains("ambiguous");
        assertThat(refusal(() -> readAfter("mass,y\n0.5,1\n", later))).contains("ambiguous");
    }

    @Test
    void remembersDeclaredMissingTokens() {
        Schema schema = schema(read("x,y\n1,1\n-999,2\n", ReadOptions.DEFAULTS.withMissing(List.of("-999"))));
        assertThat(cells(Tables.read(file("x\n-999\n3\n"), ReadOptions.DEFAULTS, schema)
                        .column("x")))
                .containsExactly("", "3");
    }

    @Test
    void matchesByOrderWhereAHeaderIsLacking() {
        String training = "a,y,b\n1,2,u\n";
        assertThat(contents(readAfter(training, "4,5,v\n"))).containsExactly("a NUMBER [4]", "b TEXT [v]");
        assertThat(contents(readAfter(training, "4,v\n,w\n"))).containsExactly("a NUMBER [4, ]", "b TEXT [v, w]");
        assertThat(refusal(() -> readAfter(training, "1,2,3,4\n"))).contains("4 columns", "add a header");
    }

    @Test
    void streamsInBatchesAndCopiesCellsAsTheyStand() {
        int rows = 300_000;
        Schema schema = schema(read("x,y\n1,1\n"));
        StringBuilder text = new StringBuilder("id,x\n");
        IntStream.range(0, rows)
                .forEach(i -> text.append(i == 5 ? "NA" : "00" + i)
                        .append(',')
                        .append(i)
                        .append('\n'));
        text.append("Total,").append((long) rows * (rows - 1) / 2);
        List<String> ids = new ArrayList<>();
        int batches = 0;
        try (TableStream stream = Tables.open(file(text.toString()), ReadOptions.DEFAULTS, schema, List.of("ID"))) {
            for (TableStream.Batch batch = stream.next(); batch != null; batch = stream.next()) {
                assertThat(batch.table().numbers("x").get(0)).isEqualTo(ids.size());
                ids.addAll(cells(batch.kept().get(0)));
                batches++;
            }
            assertThat(stream.notes()).singleElement().asString().contains("row 300002", "totals");
        }
        assertThat(batches).isGreaterThan(1);
        assertThat(ids)
                .hasSize(rows)
                .startsWith("000", "001", "002", "003", "004", "NA")
                .endsWith("00299999");
    }

    @Test
    void aFaultDeepInALongFileIsStillNamed() {
        String rows = "a,b\n" + "1,2\n".repeat(100_000);
        assertThat(refusal(rows + "3,\"4\n5,6\n")).contains("row 100002", "quote");
        assertThat(refusal(rows + "3\n" + rows)).contains("row 100002", "1 cell");
    }

    @Test
    void waitsForTheCellThatSettlesAColumn() {
        Schema schema = schema(read("day,y\n2020-01-01,1\n"));
        String text = "day\n" + "03/04/2020\n".repeat(300_000) + "25/04/2020\n";
        try (TableStream stream = Tables.open(file(text), ReadOptions.DEFAULTS, schema, List.of())) {
            assertThat(stream.next().table().column("day").text(0)).isEqualTo("2020-04-03");
        }
    }
}
