package dev.mercer.cli;

import static dev.mercer.cli.Run.mercer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.io.ReadOptions;
import dev.mercer.io.Tables;
import dev.mercer.model.Model;
import dev.mercer.table.Field;
import dev.mercer.table.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** However a table is saved, fit and predict make the same of it. */
class InputFilesTest {
    private static final Path SAMPLES = Path.of("../io/src/test/resources/tables");

    private record Case(double a, int b, String kind, double y) {}

    private static final List<Case> CASES = cases();

    @TempDir
    Path folder;

    private int files;

    private static List<Case> cases() {
        Random random = new Random(1);
        List<Case> cases = new ArrayList<>();
        for (int i = 0; i < 60; i++) {
            double a = random.nextInt(1000) / 100.0;
            int b = random.nextInt(500);
            int kind = random.nextInt(3);
            cases.add(
                    new Case(a, b, "uvw".substring(kind, kind + 1), a + b / 100.0 + kind + random.nextGaussian() / 9));
        }
        return cases;
    }

    private Path file(String text) {
        try {
            return Files.writeString(folder.resolve("table" + ++files), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path table(String header, Function<Case, String> line) {
        return file(CASES.stream().map(line).collect(Collectors.joining("\n", header + "\n", "\n")));
    }

    private Path clean() {
        return table("a,b,kind,y", c -> c.a + "," + c.b + "," + c.kind + "," + c.y);
    }

    private Path fit(Path table, String... options) {
        Path model = folder.resolve(++files + ".mercer");
        Stream<Object> fixed =
                Stream.of("fit", table, "--out", model, "--kernel", "gaussian", "--length-scale", 3, "--lambda", 1e-4);
        mercer(Stream.concat(fixed, Stream.of(options)).toArray()).succeeded();
        return model;
    }

    private static String predict(Path model, Path table) {
        return mercer("predict", model, table).succeeded().out();
    }

    private static double[] values(String predictions) {
        return predictions
                .lines()
                .skip(1)
                .mapToDouble(line -> Double.parseDouble(line.split(",", 2)[0]))
                .toArray();
    }

    private double[] fitAndPredict(Path table) {
        return values(predict(fit(table, "--target", "y"), table));
    }

    @ParameterizedTest
    @ValueSource(strings = {"pandas-gzip.parquet", "duckdb.parquet", "parts", "pandas.xlsx", "report.xlsx"})
    void everyFormatGivesTheCleanFilesPredictions(String name) {
        Path clean = SAMPLES.resolve("clean.csv");
        Path model = fit(clean, "--target", "price");
        String expected = predict(model, clean);
        assertThat(predict(model, SAMPLES.resolve(name))).isEqualTo(expected);
        assertThat(predict(fit(SAMPLES.resolve(name), "--target", "price"), clean))
                .isEqualTo(expected);
    }

    @Test
    void spreadsheetFormsGiveTheCleanFilesPredictions() {
        Path model = fit(clean(), "--target", "y");
        String expected = predict(model, clean());
        Path german = table(
                "\uFEFFMessung\n\nY ;A;B;Kind\nkg;m;s;",
                c -> (c.y + ";" + c.a + ";" + c.b + " €;" + c.kind.toUpperCase(Locale.ROOT)).replace('.', ','));
        Path headless = table("", c -> c.a + "\t" + c.b + "\t" + c.kind + "\t" + c.y);
        assertThat(predict(model, german)).isEqualTo(expected);
        assertThat(predict(model, headless)).isEqualTo(expected);
        assertThat(predict(fit(german, "--target", "y"), clean())).isEqualTo(expected);
        assertThat(predict(fit(headless, "--target", "column4"), clean())).isEqualTo(expected);
    }

    @Test
    void unitsOriginsAndConstantsChangeNothing() {
        double[] expected = fitAndPredict(clean());
        for (Path table : List.of(
                table("a,b,kind,y", c -> c.a * 1e9 + "," + c.b + "," + c.kind + "," + c.y),
                table("a,b,kind,y", c -> c.a + "," + (1_700_000_000 + c.b) + "," + c.kind + "," + c.y),
                table("a,b,c,kind,y", c -> c.a * 1e-12 + "," + c.b + ",0.1," + c.kind + "," + c.y))) {
            assertThat(fitAndPredict(table)).containsExactly(expected, within(1e-6));
        }
    }

    @Test
    void columnsAndCategoriesAreMatchedByName() {
        Path model = fit(clean(), "--target", "y");
        double[] expected = values(predict(model, file("a,b,kind\n1,2,u\n3,4,w\n")));
        Run reordered = mercer("predict", model, file("kind,b,a\nw,4,3\nu,2,1\nz,2,1\n"))
                .succeeded();
        assertThat(values(reordered.out())).startsWith(expected[1], expected[0]).hasSize(3);
        assertThat(reordered.err()).contains("1 row has a new category in column 'kind'");
        assertThat(mercer("predict", model, file("a,kind\n1,u\n")).refusal()).contains("no column 'b'");
    }

    @Test
    void missingCellsAreFilledAndRowsWithNoTargetCounted() throws IOException {
        String gaps = Files.readString(clean()) + "NA,1,u,2\n?,2,u,3\nnan,#N/A,v,4\n,3,w,5\n1,1,u,\n2,2,u,NA\n";
        Run fit = mercer("fit", file(gaps), "--target", "y", "--holdout", 0, "--out", folder.resolve("m"), "--json")
                .succeeded();
        assertThat(fit.number("rows", "training")).isEqualTo(64);
        assertThat(fit.json("notes").toString()).contains("2 rows");
        assertThat(mercer("fit", file(gaps + "12..5,1,u,2\n"), "--target", "y", "--out", folder.resolve("m"))
                        .refusal())
                .contains("row 68, column 'a': '12..5'");
    }

    @Test
    void libsvmFilesAgreeWhereverTheirIndicesStart() {
        Path fromOne = fit(table("# from one", c -> c.y + " 1:" + c.a + " 2:" + c.b / 50));
        Path fromZero = fit(table("# from zero", c -> c.y + " qid:7 0:" + c.a + " 1:" + c.b / 50));
        String expected = predict(fromOne, file("0 1:0 2:3\n0 1:4 2:0\n0 1:0 2:0\n"));
        assertThat(predict(fromZero, file("0 1:3\n0 0:4\n0\n"))).isEqualTo(expected);
        assertThat(values(predict(fromZero, file("0 1:3\n")))).containsExactly(values(expected)[0]);
        assertThat(values(predict(fromOne, file("0 1:4\n")))).containsExactly(values(expected)[1]);
    }

    @Test
    void keptCellsAndLabelsStayText() {
        Path model =
                fit(table("a,y", c -> c.a + "," + (c.a < 5 ? "-1" : "=A1")), "--target", "y", "--categorical", "y");
        List<String> lines = mercer("predict", model, file("id,a\n007,1\n@x,9\n"), "--keep", "id")
                .succeeded()
                .out()
                .lines()
                .toList();
        assertThat(lines.get(1)).startsWith("007,-1,");
        assertThat(lines.get(2)).startsWith("'@x,'=A1,");
    }

    @Test
    void namesAModelAndATableThatChangedPlaces() {
        Path table = table("a,y", row -> row.a() + "," + row.y());
        Path model = folder.resolve("swapped.mercer");
        mercer("fit", table, "--target", "y", "--method", "linear", "--out", model)
                .succeeded();
        assertThat(mercer("predict", table, model).refusal()).contains(table + " is a table, not a Mercer model");
        assertThat(mercer("predict", model, model).refusal()).contains(model + " is a Mercer model, not a table");
        assertThat(mercer("fit", model, "--target", "y").refusal()).contains(model + " is a Mercer model, not a table");
        assertThat(mercer("fit", table, "--like", table).refusal()).contains(table + " is a table, not a Mercer model");
    }

    @Test
    void remembersThatNaIsALabel() {
        Path table = table("from,to", row -> row.b() % 2 == 0 ? "NA,NA" : row.b() % 3 == 0 ? ",EU" : "AS,EU");
        Path model = folder.resolve("regions.mercer");
        mercer("fit", table, "--target", "to", "--categorical", "from,to", "--out", model)
                .succeeded();
        assertThat(mercer("predict", model, file("from,n\nNA,1\n,2\n"))
                        .succeeded()
                        .out()
                        .lines()
                        .map(line -> line.split(",", 2)[0]))
                .containsExactly("prediction", "NA", "EU");
        Model loaded = Model.load(model);
        Table labelled = Tables.read(
                file("from,to\nNA,NA\n"), ReadOptions.DEFAULTS, loaded.schema().with(loaded.target()));
        assertThat(labelled.column("to").text(0)).isEqualTo("NA");
    }

    @Test
    void takesANameWithACommaInQuotes() {
        Path table = table("a,b,\"c,d\",y", row -> row.a() + "," + row.b() + "," + row.kind() + "," + row.y());
        Path model = folder.resolve("comma.mercer");
        for (List<String> drop :
                List.of(List.of("--drop", "\"c,d\""), List.of("--drop=\"c,d\""), List.of("--drop", "b,\"c,d\""))) {
            Stream<Object> fit = Stream.of("fit", table, "--target", "y", "--method", "linear", "--out", model);
            mercer(Stream.concat(fit, drop.stream()).toArray()).succeeded();
            assertThat(Model.load(model).schema().fields())
                    .extracting(Field::name)
                    .contains("a")
                    .doesNotContain("c,d");
        }
    }
}
