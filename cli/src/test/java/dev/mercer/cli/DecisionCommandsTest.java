package dev.mercer.cli;

import static dev.mercer.cli.Run.mercer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code compare}, {@code monitor} and {@code plan}, and {@code certify} on another tool's predictions. */
class DecisionCommandsTest {
    @TempDir
    static Path folder;

    private static Path model;

    @BeforeAll
    static void fit() throws IOException {
        model = folder.resolve("signs.mercer");
        mercer("fit", signs("train.csv", 600, 0.1), "--target", "y", "--kernel", "gaussian", "--out", model)
                .succeeded();
    }

    /** The label is the sign of a, flipped with the given chance. */
    private static Path signs(String name, int rows, double flipped) throws IOException {
        SplittableRandom random = new SplittableRandom(name.hashCode());
        return write(name, "a,b,y", rows, row -> {
            double a = random.nextGaussian();
            return a + "," + random.nextGaussian() + "," + ((a > 0) != (random.nextDouble() < flipped) ? "up" : "down");
        });
    }

    private static Path write(String name, String header, int rows, IntFunction<String> line) throws IOException {
        return Files.write(
                folder.resolve(name),
                Stream.concat(Stream.of(header), IntStream.range(0, rows).mapToObj(line))
                        .toList());
    }

    @Test
    void aModelBeatsAConstantAndTiesWithItsOwnPredictions() throws IOException {
        Path test = signs("test.csv", 300, 0.1);
        Path constant = write("constant.csv", "id,prediction", 300, row -> row + ",up");
        assertThat(mercer("compare", constant, model, test, "--json")
                        .succeeded()
                        .json("winner"))
                .isEqualTo("second");
        assertThat(mercer("compare", model, constant, test).succeeded().out())
                .contains("Winner, 95% sure", "the first");
        Path own = folder.resolve("own.csv");
        mercer("predict", model, test, "--out", own).succeeded();
        Run tie = mercer("compare", model, own, test, "--json").succeeded();
        assertThat(tie.json("winner")).isEqualTo("undecided");
        assertThat(tie.number("difference", "observed")).isZero();
        assertThat(mercer("certify", own, test, "--target", "y", "--json")
                        .succeeded()
                        .json("certificate"))
                .isEqualTo(mercer("certify", model, test, "--json").json("certificate"));
    }

    @Test
    void twoFilesOfLabelsAreJudgedByTheExactSignTest() throws IOException {
        Path truth = write("truth.csv", "y", 500, row -> "" + row % 2);
        Path five = write("five.csv", "prediction", 500, row -> "" + (row < 5 ? row + 1 : row) % 2);
        Path fifteen = write("fifteen.csv", "prediction", 500, row -> (row >= 485 ? row + 1 : row) % 2 + ".0");
        Run run = mercer("compare", five, fifteen, truth, "--target", "y", "--json")
                .succeeded();
        assertThat(run.json("winner")).isEqualTo("first");
        assertThat(run.number("signTest")).isCloseTo(0.04138946533203125, within(1e-12));
        assertThat(run.number("difference", "lower")).isCloseTo(-0.04747147706292702, within(1e-10));
        assertThat(mercer("compare", five, fifteen, truth).refusal()).contains("--target");
        assertThat(mercer("certify", five, truth).refusal()).contains("not a Mercer model", "--target");
    }

    @Test
    void theMonitorExitsWithThreeOnceTheErrorIsRefuted() throws IOException {
        Path state = folder.resolve("watch");
        Path calm = signs("calm.csv", 400, 0.1);
        assertThat(mercer("monitor", model, calm, "--state", state, "--json")
                        .succeeded()
                        .json("alarm"))
                .isEqualTo(false);
        assertThat(mercer("monitor", model, calm, "--state", state).refusal()).contains("already fed");
        assertThat(mercer("monitor", model, calm, "--state", model).refusal()).contains("overwrite");
        Run drifted = mercer("monitor", model, signs("drifted.csv", 300, 0.5), "--state", state);
        assertThat(drifted.status()).isEqualTo(3);
        assertThat(drifted.out()).contains("ALARM", "700 rows");
    }

    @Test
    void processesThatShareAStateLoseNoUpdate() throws IOException, InterruptedException {
        Path state = folder.resolve("shared");
        List<Process> processes = new ArrayList<>();
        for (int batch = 0; batch < 3; batch++) {
            processes.add(new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-XX:TieredStopAtLevel=1",
                            "-cp",
                            System.getProperty("java.class.path"),
                            Main.class.getName(),
                            "monitor",
                            model.toString(),
                            signs("batch" + batch + ".csv", 50, 0.1).toString(),
                            "--state=" + state)
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start());
        }
        for (Process process : processes) {
            assertThat(process.waitFor()).isZero();
        }
        Run last = mercer("monitor", model, signs("last.csv", 50, 0.1), "--state", state, "--json")
                .succeeded();
        assertThat(last.number("total", "units")).isEqualTo(200);
    }

    @Test
    void planGivesTheRowsNeeded() {
        assertThat(mercer("plan", "--error", 0.01, "--json").succeeded().number("rows"))
                .isEqualTo(299);
        Run run = mercer("plan", "--error", 0.07, "--expected", 0.05, "--json").succeeded();
        assertThat(run.number("rows")).isEqualTo(884);
        assertThat(run.number("rowsForAnyData")).isEqualTo(3745);
        assertThat(mercer("plan").refusal()).contains("--error");
        assertThat(mercer("plan", "--error", 5).refusal()).contains("--cap");
        assertThat(mercer("plan", "--error", 0.05, "--expected", 0.06).refusal())
                .contains("no number of rows");
    }

    @Test
    void planDrawsALearningCurveFromATable() throws IOException {
        Path table = signs("pilot.csv", 200, 0.1);
        Run run = mercer("plan", table, "--target", "y", "--kernel", "gaussian", "--error", 0.3, "--json")
                .succeeded();
        assertThat((List<?>) run.json("learningCurve")).hasSize(8);
        assertThat(run.number("expected")).isBetween(0.05, 0.25);
        assertThat(run.number("rowsFromPilot")).isBetween(10.0, 600.0);
    }
}
