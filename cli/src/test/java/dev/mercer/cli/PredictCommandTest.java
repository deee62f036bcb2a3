package dev.mercer.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.cli.print.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PredictCommandTest {
    /** Enough for a second batch. */
    private static final int MANY_ROWS = 20_000;

    @TempDir
    Path folder;

    private Path model;
    private Path rows;

    @BeforeEach
    void fit() throws IOException {
        model = folder.resolve("model");
        Examples.fit(Examples.line(folder.resolve("line.csv"), 200, 1), "y", model, "--centres", 20)
                .succeeded();
        rows = Files.writeString(folder.resolve("rows.csv"), "noise,name,x\n0,=1+1,2\n0,b,8\n0,c,50\n");
    }

    @Test
    void writesOneRowEachInOrder() {
        Run predict = Run.mercer("predict", model, rows, "--keep", "name", "--flag-outside")
                .succeeded();

        List<String[]> lines =
                predict.out().lines().map(line -> line.split(",", -1)).toList();
        assertThat(lines.get(0)).containsExactly("name", "prediction", "lower", "upper", "outside");
        assertThat(lines).extracting(cells -> cells[0] + " " + cells[4]).endsWith("'=1+1 0", "b 0", "c 1");
        assertThat(Double.parseDouble(lines.get(1)[1])).isCloseTo(6, within(0.2));
        assertThat(24.0).isBetween(Double.parseDouble(lines.get(2)[2]), Double.parseDouble(lines.get(2)[3]));
        assertThat(predict.err()).contains("1 row lies far outside");
    }

    @Test
    void printsTheSameAsJson() {
        String first = Run.mercer("predict", model, rows).out().lines().toList().get(1);
        Run json = Run.mercer("predict", model, rows, "--json").succeeded();

        List<?> predictions = (List<?>) json.json("predictions");
        Map<?, ?> row = (Map<?, ?>) predictions.get(0);
        assertThat(predictions).hasSize(3);
        assertThat(row.get("prediction") + "," + row.get("lower") + "," + row.get("upper"))
                .isEqualTo(first);
        assertThat(json.json("rowsFarOutside")).isEqualTo(1);
    }

    @Test
    void givesSetsAndProbabilitiesForClasses() throws IOException {
        Examples.fit(Examples.classes(folder.resolve("classes.csv"), "well", "ill"), "kind", model)
                .succeeded();
        Files.writeString(rows, "x\n0\n10\n");

        assertThat(Run.mercer("predict", model, rows).succeeded().out())
                .startsWith("prediction,set,p_ill,p_well\nwell,well,")
                .contains("\nill,ill,");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void keepsTheOrderAcrossBatches(int threads) throws IOException {
        Path out = folder.resolve("out.csv");
        Examples.write(rows, "id,x,noise", MANY_ROWS, row -> row + "," + row % 10 + ",0");

        Run.mercer("predict", model, rows, "--keep", "id", "--threads", threads, "--out", out)
                .succeeded();

        List<String> lines = Files.readAllLines(out);
        assertThat(lines).hasSize(MANY_ROWS + 1);
        for (int row = 0; row < MANY_ROWS; row += 97) {
            assertThat(lines.get(1 + row))
                    .isEqualTo(row + lines.get(1 + row % 10).substring(1));
        }
    }

    @Test
    void leavesTheOldOutputWhenALateCellIsBad() throws IOException {
        Path out = Files.writeString(folder.resolve("out.csv"), "old");
        Examples.write(rows, "x,noise", MANY_ROWS, row -> row == MANY_ROWS - 1 ? "12..5,0" : "1,0");

        assertThat(Run.mercer("predict", model, rows, "--out", out).refusal()).contains("12..5", "'x'");
        assertThat(out).hasContent("old");
        assertThat(folder.toFile().list()).containsOnly("model", "line.csv", "rows.csv", "out.csv");
    }

    @Test
    void overwritesNeitherItsModelNorItsTable() {
        assertThat(Run.mercer("predict", model, rows, "--out", model).refusal()).contains("own input");
        assertThat(Run.mercer("predict", model, rows, "--out", rows).refusal()).contains("own input");
    }

    @ParameterizedTest
    @CsvSource({"Broken pipe, ''", "No space left on device, mercer: cannot write the output: No space left on device"})
    void failsWhenItsOutputDoes(String cause, String message) {
        OutputStream failing = new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                throw new IOException(cause);
            }
        };
        ByteArrayOutputStream err = new ByteArrayOutputStream();

        assertThat(Main.run(new Terminal(failing, err, false), "predict", model.toString(), rows.toString()))
                .isEqualTo(1);
        assertThat(err.toString(StandardCharsets.UTF_8).strip()).isEqualTo(message);
    }

    @Test
    void controlCharactersNeverReachTheTerminal() throws IOException {
        String name = "k\033[2Jin\u009bd";
        Path table = Examples.classes(folder.resolve("classes.csv"), "well\007", "i\033]0;ll");
        Files.writeString(table, Files.readString(table).replace("x,kind", "x\033[31my," + name));

        List<Run> runs = List.of(
                Examples.fit(table, name, model).succeeded(),
                Examples.fit(table, "k\033", model),
                Run.mercer("show", model).succeeded(),
                Run.mercer("show", model, "--json").succeeded(),
                Run.mercer("certify", model, table).succeeded(),
                Run.mercer("predict", model, table, "--keep", name).succeeded(),
                Run.mercer("predict", model, table, "--keep", name, "--json").succeeded());

        for (Run run : runs) {
            assertThat(run.out() + run.err()).doesNotContainPattern("[\\p{Cc}&&[^\n]]");
        }
        assertThat(runs.get(3).json("target")).isEqualTo(name);
    }
}
