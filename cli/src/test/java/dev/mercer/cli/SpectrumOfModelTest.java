package dev.mercer.cli;

import static dev.mercer.cli.Run.mercer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code spectrum MODEL}, and its chart in the report. */
final class SpectrumOfModelTest {
    @TempDir
    Path folder;

    private static double[] column(Run run, String key) {
        return ((List<?>) run.json("tradeOff"))
                .stream()
                        .mapToDouble(step -> ((Number) ((Map<?, ?>) step).get(key)).doubleValue())
                        .toArray();
    }

    @Test
    void aLinearKernelsPathHasAClosedForm() throws IOException {
        // Orthogonal columns with mean squares 9 and 1, and y = a.
        Path table = Examples.write(
                folder.resolve("t.csv"),
                "a,b,y",
                40,
                row -> (row % 2 == 0 ? "3," : "-3,") + (row % 4 < 2 ? 1 : -1) + (row % 2 == 0 ? ",3" : ",-3"));
        Path model = folder.resolve("m.mercer");
        mercer(
                        "fit",
                        table,
                        "--target=y",
                        "--task=regression",
                        "--kernel=linear",
                        "--scale=none",
                        "--lambda=1",
                        "--holdout=0",
                        "--independent",
                        "--out",
                        model)
                .succeeded();
        Run run = mercer("spectrum", model, "--json").succeeded();

        double[] lambda = column(run, "lambda");
        assertThat(column(run, "effectiveDimension"))
                .containsExactly(
                        Arrays.stream(lambda)
                                .map(l -> 9 / (9 + l) + 1 / (1 + l))
                                .toArray(),
                        within(1e-9));
        assertThat(column(run, "radius"))
                .containsExactly(Arrays.stream(lambda).map(l -> 9 / (9 + l)).toArray(), within(1e-9));
        assertThat(column(run, "variance")).isSorted();
        assertThat(run.number("effectiveDimension")).isCloseTo(1.4, within(1e-9));
        assertThat(run.number("decay", "rank")).isEqualTo(2);
        assertThat(mercer("spectrum", model).out()).contains("all m = 40 rows", "the model's", "Theorem 9.2");
    }

    @Test
    void freeTextAndClassesAreReadBackAsTheirTableGivesThem() throws IOException {
        Random random = new Random(1);
        Path table = Examples.write(folder.resolve("t.csv"), "x,review,kind", 240, row -> {
            boolean good = random.nextBoolean();
            String words = random.ints(7, 0, 40)
                    .mapToObj(word -> "word" + (char) ('a' + word % 20) + (word < 20 ? "" : good ? "fine" : "poor"))
                    .collect(Collectors.joining(" "));
            return random.nextGaussian() + "," + words + "," + (good ^ random.nextInt(8) == 0 ? "yes" : "no");
        });
        Path model = folder.resolve("m.mercer");
        mercer("fit", table, "--target=kind", "--text=review", "--holdout=0", "--out", model)
                .succeeded();
        Run kept = mercer("spectrum", model, "--json").succeeded();
        Run given = mercer("spectrum", model, table, "--json").succeeded();

        assertThat(List.of(kept.json("targets"), given.json("targets"))).containsExactly("recovered", "given");
        assertThat(column(kept, "leaveOneOut")).containsExactly(column(given, "leaveOneOut"), within(1e-6));
        assertThat(mercer("spectrum", model, "--rows", 100).out()).contains("m = 100 of the 240 rows", "mercer plan");

        mercer("report", model, "--out", folder.resolve("r.html")).succeeded();
        assertThat(folder.resolve("r.html"))
                .content()
                .contains("Sample error against approximation error", "richer kernel");
    }

    @Test
    void aFoldModelReadsATableInItsOwnColumns() throws IOException {
        Path table = Examples.line(folder.resolve("t.csv"), 300, 1);
        Path model = folder.resolve("m.mercer");
        Examples.fit(table, "y", model, "--certificate=cross-validation").succeeded();
        // The noise has the deviation 0.1.
        assertThat(mercer("spectrum", model, table, "--json").number("noise")).isCloseTo(0.01, within(0.002));
    }

    @Test
    void simulatedTargetsGiveNoAdviceAndBadOptionsAreRefused() throws IOException {
        Path table = Examples.line(folder.resolve("t.csv"), 200, 1);
        Path model = folder.resolve("m.mercer");
        Examples.fit(table, "y", model, "--centres=30").succeeded();
        Run run = mercer("spectrum", model, "--json").succeeded();
        assertThat(run.json("targets")).isEqualTo("simulated");
        assertThat(run.json("gainFromRows")).isNull();
        assertThat(run.err()).contains("spectrum MODEL TABLE");

        assertThat(mercer("spectrum", model, "--kernel", "linear").refusal()).contains("--kernel is for");
        assertThat(mercer("spectrum", table, "--rows", 50).refusal()).contains("--rows is for");
        assertThat(mercer("spectrum", model, "--rows", 2).refusal()).contains("at least 6");
        assertThat(mercer("spectrum", model, "--member", 2).refusal()).contains("1 kernel");
        assertThat(mercer("spectrum", table, table).refusal()).contains("model");
    }
}
