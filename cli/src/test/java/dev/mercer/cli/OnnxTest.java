package dev.mercer.cli;

import static dev.mercer.cli.Run.mercer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.internal.cells.CellExpansion;
import dev.mercer.internal.cells.Router;
import dev.mercer.internal.encoding.TableEncoder;
import dev.mercer.internal.kernel.Feature;
import dev.mercer.internal.kernel.Kernels;
import dev.mercer.internal.kernel.LaplaceL1;
import dev.mercer.internal.kernel.Mapped;
import dev.mercer.internal.kernel.Matern;
import dev.mercer.internal.kernel.Nearness;
import dev.mercer.internal.kernel.Polynomial;
import dev.mercer.internal.kernel.Projected;
import dev.mercer.internal.predictor.Link;
import dev.mercer.internal.predictor.Linked;
import dev.mercer.internal.predictor.Stack;
import dev.mercer.internal.response.NumericResponse;
import dev.mercer.internal.response.Response;
import dev.mercer.internal.trees.Forest;
import dev.mercer.internal.trees.Leaves;
import dev.mercer.internal.trees.Pooled;
import dev.mercer.internal.trees.Tally;
import dev.mercer.io.Tables;
import dev.mercer.io.onnx.OnnxModels;
import dev.mercer.kernel.Gaussian;
import dev.mercer.kernel.InverseMultiquadric;
import dev.mercer.kernel.Kernel;
import dev.mercer.model.Mercer;
import dev.mercer.model.Model;
import dev.mercer.model.Problem;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.solver.KernelExpansion;
import dev.mercer.solver.Predictor;
import dev.mercer.table.ColumnType;
import dev.mercer.table.Field;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** ONNX Runtime must answer as {@code mercer predict} does. */
class OnnxTest {
    /** In deviations of the predictions. A millionth, so that a step taken in floats would show. */
    private static final double TOLERANCE = 1e-6;

    /** Mercer itself runs a support vector classifier in floats, where the graph keeps doubles. */
    private static final double TOLERANCE_OF_FLOATS = 1e-4;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "../examples/concrete.csv, strength_mpa",
        "../core/src/test/resources/tables/abalone.csv, rings",
        "../core/src/test/resources/tables/wdbc.csv, diagnosis"
    })
    void defaultModelsMatchOnRealTablesWithMissingCellsAndUnseenCategories(Path table, String target) throws Exception {
        List<String> lines = Files.readAllLines(table);
        List<String> asked = new ArrayList<>(lines.subList(0, 300));
        Random random = new Random(1);
        for (String line : lines.subList(300, 500)) {
            String[] cells = line.split(",", -1);
            cells[0] = Character.isLetter(cells[0].charAt(0)) && random.nextBoolean() ? "unseen" : cells[0];
            cells[random.nextInt(cells.length - 1)] = "";
            asked.add(String.join(",", cells));
        }
        assertMatches(fit(table, "--target " + target), write("asked.csv", asked));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--target y --drop class",
                "--target class --drop y",
                "--target y --kernel laplace-l1 --scale rank --range 0,40",
                "--target y --method nystrom --centres 30 --kernel matern52",
                "--target y --method linear --degree 2 --drop when",
                "--target y --method svm --cost 1 --length-scale 3",
                "--target class --method svm --cost 1 --length-scale 3 --drop y",
                "--target flag --method svm --cost 1 --length-scale 3"
            })
    void everyKindOfColumnAndMethodMatches(String options) throws Exception {
        List<String> asked = mixedRows(2);
        for (String text : List.of("RED", "Blue", "mauve", "NA", "", "-999")) {
            asked.add("1e9,-999,1961-03-04T05:06," + text + ",TRUE,a,1");
        }
        asked.add(",,,,,a,1");
        Path model = fit(write("mixed.csv", mixedRows(1)), "--independent --missing=-999 " + options);
        assertMatches(model, write("asked.csv", asked));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " --categorical trim"})
    void everyTrainingRowMatchesHoweverItIsSpelled(String options) throws Exception {
        List<String> trims = List.of(
                "Sport GTi",
                "Sport GTI",
                "Tour Eco",
                "Tour_eco",
                " Tour Eco ",
                "Café",
                "Cafe\u0301",
                "",
                " ",
                "UNKNOWN",
                " NA");
        List<String> answers = List.of("yes", "oui", "no", "Nein");
        List<String> lines = new ArrayList<>(List.of("a,trim,sold,when,y"));
        Random random = new Random(1);
        for (int i = 0; i < 220; i++) {
            double a = random.nextGaussian();
            int trim = i % trims.size();
            int sold = random.nextInt(answers.size());
            LocalDateTime when = LocalDateTime.of(i % 40 == 7 ? 2019 : i == 9 ? 9999 : 2020, 1, 1, 0, 0)
                    .plusDays(i % 40 == 7 ? 0 : random.nextInt(300));
            lines.add((i == 3 ? -3.4e38 : a) + "," + trims.get(trim) + "," + answers.get(sold) + "," + when + ","
                    + (a + trim + sold));
        }
        Path table = write("spelled.csv", lines);
        assertMatches(fit(table, "--target y --kernel gaussian --missing unknown,2019-01-01T00:00" + options), table);
    }

    @Test
    void aHashedBlockWithAWildValueMatches() throws Exception {
        List<String> lines = new ArrayList<>();
        double[][] cells = new double[30][70_000];
        for (int i = 0; i < cells.length; i++) {
            cells[i][2] = i == 4 ? 1e12 : i;
            cells[i][69_999] = i % 3;
            lines.add((i + i % 3) + " 3:" + cells[i][2] + " 70000:" + i % 3);
        }
        Path table = write("hashed.svm", lines);
        Path model = fit(table, "--kernel gaussian");
        try (OnnxGraph graph = new OnnxGraph(export(model))) {
            double[] expected = Model.load(model).predict(Tables.read(table)).values();
            assertClose(
                    graph.run(Map.of("features", cells)).get("prediction"), 0, expected, TOLERANCE * spread(expected));
        }
        assertThat(Files.size(model)).isLessThan(20_000);
    }

    @Test
    void everyPartOfAKernelMatches() throws Exception {
        Table rows = Table.of(
                NumberColumn.of("a", 1, 2, 4, 8, 3),
                NumberColumn.of("b", 5, -1, 0, 2, 2),
                TextColumn.of("c", "x", "y", "z", "x", "y"));
        TableEncoder encoder =
                TableEncoder.fit(rows, TableEncoder.Scaling.STANDARD).encoder();
        List<Feature> features = List.of(
                new Feature.Lookup(2, new double[] {0.3, -0.2, 0.9}, 0.1),
                new Feature.Warp(0, new double[] {-1, 0, 1.5}, new double[] {0, 0.8, 1}),
                new Feature.Copy(1),
                new Feature.Warp(1, new double[] {0}, new double[] {0.5}),
                new Feature.Copy(2));
        Matrix mixing = new Matrix(3, 2, new double[] {1, 0.5, -0.4, 2, 0.3, 0.1});
        Kernel learned = new Mapped(features, new Projected(mixing, new Matern(1.5)).withLengthScale(1, 2, 3, 4, 5))
                .times(0.7)
                .plus(new Mapped(features.subList(4, 5), new LaplaceL1()).times(0.3))
                .plus(new Mapped(List.of(), new Polynomial(1, 1).withLengthScale(2)));
        Kernel product = new Polynomial(3, 1).withLengthScale(2).times(new InverseMultiquadric(1, 0.7));
        Points centres = encoder.encode(rows);
        Matrix weights = Matrix.ofColumn(1, -2, 0.5, 3, -1);
        Predictor linked = new Linked(
                new KernelExpansion(learned, centres, weights, new double[] {0.2}), new Link(1, -2, -3, 0.9, 0.1));
        Predictor plain = new KernelExpansion(product, centres, weights, new double[] {-1});
        Response target = new NumericResponse(new Field("y", ColumnType.NUMBER), Optional.empty());
        Path asked = write("asked.csv", List.of("a,b,c", "1,5,x", "8,2,x", "-9,1,new", "30,,z", "2.5,0.5,", "4,0,y"));

        for (List<Stack.Member> members : List.of(
                List.of(new Stack.Member(0.6, linked), new Stack.Member(0.1, plain)), List.<Stack.Member>of())) {
            Path file = folder.resolve("made.mercer");
            Model.imported("made", "ridge", encoder, new Stack(members, List.of(7.0)), target)
                    .save(file);
            assertMatches(file, asked);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"--target y --drop class --method cells --kernel laplace-l1", "--target class --drop y"})
    void aFitInCellsMatches(String options) throws Exception {
        List<String> asked = mixedRows(2);
        asked.addAll(List.of("40,1e9,1961-03-04T05:06,mauve,yes,a,1", "-1e300,,,,,a,1", ",,,,,a,1"));
        Path model = fit(write("large.csv", mixedRows(1, 6000)), "--independent --effort quick " + options);

        assertThat(Model.load(model).method()).isEqualTo("cells");
        assertMatches(model, write("asked.csv", asked));
    }

    /** The centroids lie on the rows' own grid, so nearly every row has ties; and the cells' functions differ widely. */
    @ParameterizedTest
    @ValueSource(strings = {"laplace-l1", "gaussian", "matern32 + laplace-l1 + linear"})
    void tiedEmptyAndFarCellsMatch(String formula) throws Exception {
        List<String> lines = new ArrayList<>(List.of("a,b,c"));
        for (int i = 0; i < 48; i++) {
            lines.add(i % 4 + "," + i / 4 % 4 + "," + "xyz".charAt(i / 16));
        }
        Table rows = Tables.read(write("grid.csv", lines));
        TableEncoder encoder =
                TableEncoder.fit(rows, TableEncoder.Scaling.STANDARD).encoder();
        Points grid = encoder.encode(rows);
        Kernel kernel = Kernels.named(formula).withLengthScale(3);
        Random random = new Random(1);
        int[] centroids = {0, 0, 2, 8, 10, 16, 18, 24, 26, 37, 47};
        List<CellExpansion.Cell> cells = new ArrayList<>();
        for (int size : new int[] {0, 0, 0, 9, 1, 4, 0, 7, 12, 3, 0}) {
            cells.add(new CellExpansion.Cell(
                    random.ints(size, 0, grid.rows()).toArray(),
                    Matrix.ofColumn(random.doubles(size, -1, 1).toArray())));
        }
        Predictor blend = new CellExpansion(
                new KernelExpansion(kernel, grid.select(new int[] {5, 40}), Matrix.ofColumn(1, -1), new double[] {0.2}),
                new Router(Nearness.under(kernel), grid.select(centroids)),
                grid,
                cells);
        Response target = new NumericResponse(new Field("y", ColumnType.NUMBER), Optional.empty());
        lines.addAll(List.of("1,1,new", "1,,", "0.5,2.5,y", "60,-45,z", "1e19,1,x", "-1e300,1e300,y"));
        Path asked = write("asked.csv", lines);

        for (Predictor predictor : List.of(blend, new Linked(blend, new Link(1, 2, -3, 4, 0.1)))) {
            Path file = folder.resolve("made.mercer");
            Model.imported("made", "cells", encoder, predictor, target).save(file);
            assertMatches(file, asked);
        }
    }

    /** Thresholds are values that the rows have, and the tallies lack some keys and repeat some values. */
    @ParameterizedTest
    @CsvSource({"1, true", "1, false", "2, true", "4, true"})
    void treesMatchOnTheirThresholdsAndForAnyCategory(int outputs, boolean tallied) throws Exception {
        List<String> lines = new ArrayList<>(List.of("a,b,c"));
        for (int i = 0; i < 60; i++) {
            lines.add(i % 7 * 0.3 + "," + List.of("p", "q", "r", "").get(i % 4) + "," + "vwxyz".charAt(i % 5));
        }
        Table rows = Tables.read(write("grid.csv", lines));
        TableEncoder encoder =
                TableEncoder.fit(rows, TableEncoder.Scaling.STANDARD).encoder();
        Points grid = encoder.encode(rows);
        Random random = new Random(1);
        List<Tally> tallies =
                tallied ? List.of(tally(1, 1, 3, random), tally(2, 2, 0, random), tally(1, 2, 12, random)) : List.of();
        int[] inputs =
                random.ints(30L * Leaves.DEPTH, 0, 3 + 2 * tallies.size()).toArray();
        double[] thresholds = Arrays.stream(inputs)
                .mapToDouble(input -> input < 3 ? grid.row(random.nextInt(60))[input] : random.nextInt(2))
                .toArray();
        Forest forest = new Forest(
                new Leaves(3, tallies, inputs, thresholds),
                uniform(30 * Leaves.PER_TREE, Math.max(outputs - 1, 1), random).times(0.3));
        // The linear term takes a far row's scores far below 0.
        Predictor kernels = new KernelExpansion(
                Kernels.named("gaussian + linear"), grid, uniform(60, outputs, random), new double[outputs]);
        lines.addAll(List.of("0.3,new,v", "0.3,p,new", "0.6,new,new", ",,v", "0.9,,", "1e19,q,w", "-1e300,r,x"));
        Path asked = write("asked.csv", lines);

        Path file = folder.resolve("made.mercer");
        if (outputs == 1) {
            Predictor linked = new Linked(forest, new Link(1, 2, -3, 4, 0.1));
            Response target = new NumericResponse(new Field("y", ColumnType.NUMBER), Optional.empty());
            Model.imported("made", "ridge", encoder, linked, target).save(file);
            assertMatches(file, asked);
            return;
        }
        // An imported classifier gives labels only, so a fit lends its probabilities.
        String[] labels = new String[60];
        Arrays.setAll(labels, row -> "class " + row % outputs);
        Problem problem = Mercer.trainer()
                .target("y")
                .kernel(new Gaussian())
                .independent(true)
                .holdout(0)
                .prepare(rows.with(TextColumn.of("y", labels)));
        problem.assemble(problem.learn().withPredictor(new Pooled(kernels, forest, 0.7)))
                .save(file);
        assertMatches(file, asked);
    }

    private static Tally tally(int first, int second, int size, Random random) {
        long[] keys = random.ints(0, first == second ? 5 : 25)
                .distinct()
                .limit(size)
                .mapToLong(pair -> pair % 5 * Tally.RADIX + (first == second ? pair : pair / 5))
                .sorted()
                .toArray();
        double[] values = random.ints(2L * (size + 1), 0, 3).asDoubleStream().toArray();
        return new Tally(first, second, keys, new Matrix(size + 1, 2, values));
    }

    private static Matrix uniform(int rows, int columns, Random random) {
        return new Matrix(
                rows, columns, random.doubles((long) rows * columns, -1, 1).toArray());
    }

    @ParameterizedTest
    @ValueSource(strings = {"numbers", "classes"})
    void savedTreesMatchBesideTheirKernels(String name) throws Exception {
        Path saved = Path.of("../core/src/test/resources/models/format-5");
        assertMatches(saved.resolve("trees-" + name + ".mercer"), saved.resolve("rows.csv"));
    }

    @Test
    void aSparseTableIsOneWideInput() throws Exception {
        Random random = new Random(3);
        double[][] rows = new double[80][];
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < rows.length; i++) {
            rows[i] = new double[] {random.nextGaussian(), i % 3, random.nextGaussian()};
            lines.add(rows[i][0] * rows[i][2] + " 1:" + rows[i][0] + (i % 3 == 0 ? "" : " 2:" + i % 3) + " 3:"
                    + rows[i][2]);
        }
        Path file = fit(write("rows.libsvm", lines), "--independent --effort quick");
        Model model = Model.load(file);
        double[] expected =
                model.predict(Tables.read(folder.resolve("rows.libsvm"))).values();

        try (OnnxGraph graph = new OnnxGraph(export(file))) {
            double[][] found = (double[][])
                    graph.run(Map.of(model.inputs().get(0).name(), rows)).get("prediction");
            assertThat(Arrays.stream(found).mapToDouble(row -> row[0]).toArray())
                    .containsExactly(expected, within(1e-8));
            assertThat(graph.shapeForNoRows(3)).containsExactly(0, 1);
        }
    }

    @Test
    void columnsMayHaveTheNamesOfOutputsOrOfInnerValues() throws Exception {
        List<String> lines = mixedRows(1);
        lines.set(0, "lower,lower_input,_0,__1,größe </script>,class,y");
        Path model = fit(write("names.csv", lines), "--target y --independent --kernel gaussian");
        Run run =
                mercer("export", model, "--onnx", folder.resolve("names.onnx")).succeeded();

        assertThat(run.err()).contains("Column 'lower' is the input 'lower_input_input'");
        try (OnnxGraph graph = new OnnxGraph(folder.resolve("names.onnx"))) {
            assertThat(graph.inputs())
                    .containsExactlyInAnyOrder(
                            "lower_input_input", "lower_input", "_0", "__1", "größe </script>", "class");
        }
    }

    @Test
    void refusesWhatItCannotWriteAndLosesNothing() throws Exception {
        double[][] x = new double[30][];
        double[] y = new double[x.length];
        Arrays.setAll(x, i -> new double[] {i * 7 % 30});
        Arrays.setAll(y, i -> Math.sin(x[i][0]));
        Kernel own = (a, b) -> new Gaussian().value(a, b);
        Model model = Mercer.trainer().kernel(own).lengthScale(1).lambda(0.01).fit(x, y);
        Path old = write("old.onnx", List.of("kept"));

        assertThatThrownBy(() -> OnnxModels.write(model, old))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("cannot be written as ONNX");
        assertThat(old).hasContent("kept");
        assertThat(mercer("export", old, "--onnx", old).refusal()).contains("would overwrite");
        assertThat(mercer("export", old).refusal()).contains("--onnx FILE");
    }

    private void assertMatches(Path model, Path asked) throws Exception {
        List<String[]> expected =
                OnnxGraph.cells(mercer("predict", model, asked).succeeded().out());
        List<String> header = List.of(expected.remove(0));
        try (OnnxGraph graph = new OnnxGraph(export(model))) {
            Map<String, Object> found = graph.run(OnnxGraph.cells(Files.readString(asked)));
            if (header.contains("set")) {
                assertThat(found).containsOnlyKeys("prediction", "probabilities");
                assertThat((String[][]) found.get("prediction"))
                        .isDeepEqualTo(expected.stream()
                                .map(row -> new String[] {row[0]})
                                .toArray(String[][]::new));
                double tolerance = Model.load(model).method().equals("svm") ? TOLERANCE_OF_FLOATS : TOLERANCE;
                for (int j = 2; j < header.size(); j++) {
                    assertThat(header.get(j)).isEqualTo("p_" + graph.metadata("label." + (j - 2)));
                    assertClose(found.get("probabilities"), j - 2, column(expected, j), tolerance);
                }
            } else {
                assertThat(found).containsOnlyKeys(header);
                for (int j = 0; j < header.size(); j++) {
                    assertClose(
                            found.get(header.get(j)), 0, column(expected, j), TOLERANCE * spread(column(expected, 0)));
                }
            }
        }
    }

    private static void assertClose(Object found, int column, double[] expected, double tolerance) {
        double[][] rows = (double[][]) found;
        assertThat(rows.length).isEqualTo(expected.length);
        for (int i = 0; i < rows.length; i++) {
            // A polynomial is huge on a far row, where only its leading digits can agree.
            assertThat(rows[i][column])
                    .as("row %d", i)
                    .isCloseTo(expected[i], within(tolerance + 1e-12 * Math.abs(expected[i])));
        }
    }

    /** The interquartile range, which is about a deviation and which far rows cannot inflate. */
    private static double spread(double[] values) {
        double[] sorted = Arrays.stream(values).sorted().toArray();
        return sorted[3 * sorted.length / 4] - sorted[sorted.length / 4];
    }

    private static double[] column(List<String[]> rows, int column) {
        return rows.stream().mapToDouble(row -> Double.parseDouble(row[column])).toArray();
    }

    /** Numbers, dates, text and yes/no, each with missing cells; a skewed target, and one of four classes. */
    private static List<String> mixedRows(long seed) {
        return mixedRows(seed, 250);
    }

    private static List<String> mixedRows(long seed, int count) {
        Random random = new Random(seed);
        List<String> lines = new ArrayList<>(List.of("a,b,when,colour,flag,class,y"));
        for (int i = 0; i < count; i++) {
            double a = random.nextGaussian();
            double b = Math.exp(random.nextGaussian());
            int hours = random.nextInt(30_000);
            int colour = random.nextInt(4);
            boolean flag = random.nextGaussian() > a;
            double y = Math.min(
                    39,
                    Math.exp(Math.sin(2 * a)
                            + colour / 2.0
                            + Math.cos(hours * Math.PI / 12) / 2
                            + random.nextGaussian() / 9));
            lines.add(String.join(
                    ",",
                    Double.toString(a),
                    i % 9 == 0 ? "" : Double.toString(b),
                    i % 31 == 5
                            ? ""
                            : LocalDateTime.of(2020, 1, 1, 0, 0)
                                    .plusHours(hours)
                                    .toString(),
                    List.of("red", "green", "blue", "").get(colour),
                    flag ? "yes" : "no",
                    y < 1 ? "a" : y < 2 ? "b" : y < 4 ? "c" : "d",
                    Double.toString(y)));
        }
        return lines;
    }

    private Path fit(Path table, String options) {
        Path model = folder.resolve("model.mercer");
        List<Object> words = new ArrayList<>(List.of("fit", table, "--out", model));
        words.addAll(List.of(options.split(" ", -1)));
        mercer(words.toArray()).succeeded();
        return model;
    }

    private Path export(Path model) {
        Path file = folder.resolve("model.onnx");
        mercer("export", model, "--onnx", file).succeeded();
        return file;
    }

    private Path write(String name, List<String> lines) throws IOException {
        return Files.write(folder.resolve(name), lines);
    }
}
