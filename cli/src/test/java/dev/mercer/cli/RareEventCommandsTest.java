package dev.mercer.cli;

import static dev.mercer.cli.Run.mercer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import ai.onnxruntime.OrtException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The job of docs/rare-events.md. */
class RareEventCommandsTest {
    @TempDir
    static Path folder;

    private static Path model;
    private static Path fresh;
    private static Run fit;

    @BeforeAll
    static void fit() throws IOException {
        model = folder.resolve("loans.mercer");
        fresh = loans("fresh.csv", 1000, 1, true);
        fit = mercer(
                        "fit",
                        loans("loans.csv", 3000, 1, true),
                        "--target",
                        "default",
                        "--drop",
                        "id,age",
                        "--recall",
                        0.8,
                        "--method",
                        "linear",
                        "--out",
                        model)
                .succeeded();
    }

    private static Path loans(String name, int rows, double scale, boolean labelled) throws IOException {
        SplittableRandom random = new SplittableRandom(name.hashCode());
        List<String> lines = new ArrayList<>(List.of("id,debt,=region,age" + (labelled ? ",default" : "")));
        for (int row = 0; row < rows; row++) {
            double debt = random.nextGaussian();
            String label = debt + random.nextGaussian() > 2 ? ",bad" : ",good";
            lines.add("c" + row + "," + scale * (3 + debt) + "," + (random.nextBoolean() ? "north" : "south") + ","
                    + random.nextInt(20, 80) + (labelled ? label : ""));
        }
        return Files.write(folder.resolve(name), lines);
    }

    @Test
    void theRankingAndTheDecisionLead() {
        assertThat(fit.out())
                .containsSubsequence(
                        "Ranking", "AUC is at least", "95% sure to catch at least 80% of 'bad'", "error rate");
        Run shown = mercer("show", model, "--json").succeeded();
        assertThat(shown.json("ranking", "positive")).isEqualTo("bad");
        assertThat(shown.number("ranking", "aucAtLeast")).isBetween(0.7, shown.number("ranking", "auc"));
        assertThat(shown.json("decision", "kind")).isEqualTo("guarantee");
        assertThat(shown.number("decision", "recallAtLeast")).isEqualTo(0.8);
    }

    @Test
    void theFlagFollowsTheThresholdInCsvAndOnnx() throws OrtException, IOException {
        double threshold = mercer("show", model, "--json").number("decision", "threshold");
        List<String[]> rows =
                OnnxGraph.cells(mercer("predict", model, fresh).succeeded().out());
        assertThat(rows.remove(0)).containsExactly("prediction", "set", "p_bad", "p_good", "flag");
        assertThat(rows).allMatch(row -> row[4].equals(Double.parseDouble(row[2]) >= threshold ? "1" : "0"));

        Path onnx = folder.resolve("loans.onnx");
        mercer("export", model, "--onnx", onnx).succeeded();
        try (OnnxGraph graph = new OnnxGraph(onnx)) {
            long[][] flags = (long[][])
                    graph.run(OnnxGraph.cells(Files.readString(fresh))).get("flag");
            assertThat(Stream.of(flags).map(flag -> Long.toString(flag[0])))
                    .containsExactlyElementsOf(rows.stream().map(row -> row[4]).toList());
            assertThat(Double.parseDouble(graph.metadata("threshold"))).isEqualTo(threshold);
        }
    }

    @Test
    void explainListsTheRowsToReviewWithReasons() {
        Run review = mercer("explain", model, fresh, "--top", 2, "--flagged", "--keep", "id")
                .succeeded();
        long flagged = mercer("predict", model, fresh)
                .out()
                .lines()
                .filter(line -> line.endsWith(",1"))
                .count();
        assertThat(review.out())
                .startsWith("id,row,prediction,flag,reason1,reason2\n")
                .hasLineCount((int) flagged + 1)
                .contains("debt is ", "which adds", "'=region is ");
        assertThat(review.err()).contains("95% sure to catch at least 80%");

        List<String[]> parts =
                OnnxGraph.cells(mercer("explain", model, fresh).succeeded().out());
        assertThat(parts.remove(0)).containsExactly("prediction", "baseline", "debt", "'=region");
        assertThat(parts)
                .hasSize(1000)
                .allSatisfy(row -> assertThat(Stream.of(row)
                                .skip(1)
                                .mapToDouble(Double::parseDouble)
                                .sum())
                        .isCloseTo(Double.parseDouble(row[0]), within(1e-12)));
        assertThat(mercer("explain", model, fresh, "--top", 0).refusal()).contains("--top");
    }

    @Test
    void certifyCutsAColumnThatTheModelDoesNotReadIntoBands() {
        assertThat(mercer("certify", model, fresh, "--by", "age").succeeded().out())
                .contains("all the bounds hold together", "up to ", "recall");
        assertThat((List<?>) mercer("certify", model, fresh, "--by", "=region", "--json")
                        .succeeded()
                        .json("by"))
                .hasSize(2);
        assertThat(mercer("certify", model, fresh, "--by", "agee").refusal()).contains("'age'");
        assertThat(mercer("certify", model, fresh, "--by", "id").refusal()).contains("1000 different values");
    }

    @Test
    void aFileOfItsOwnProbabilitiesTiesWithTheModel() {
        Path own = folder.resolve("own.csv");
        mercer("predict", model, fresh, "--out", own).succeeded();
        for (String metric : List.of("brier", "auc")) {
            Run tie = mercer("compare", model, own, fresh, "--metric", metric, "--json")
                    .succeeded();
            assertThat(tie.json("metric")).isEqualTo(metric);
            assertThat(tie.number("difference", "observed")).isCloseTo(0, within(1e-7));
        }
    }

    @Test
    void theMonitorNamesAColumnWithoutLabels() throws IOException {
        Path state = folder.resolve("state");
        assertThat(mercer("monitor", model, loans("calm.csv", 500, 1, false), "--state", state)
                        .succeeded()
                        .out())
                .contains("have no default", "No alarm");
        Run scaled = mercer("monitor", model, loans("scaled.csv", 100, 10, false), "--state", state);
        assertThat(scaled.status()).isEqualTo(3);
        assertThat(scaled.out()).contains("ALARM", "'debt' is at most");
    }
}
