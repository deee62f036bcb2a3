package dev.mercer.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.io.ReadOptions;
import dev.mercer.io.Tables;
import dev.mercer.model.Model;
import dev.mercer.model.Predictions;
import dev.mercer.model.Task;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a user of a release saved must go on working. The README beside the files says how each was made. */
class ReleasedFilesTest {
    private static final Path RELEASED = Path.of("src/test/resources/released");
    private static final double TOLERANCE = 1e-9;

    static List<Path> models() throws IOException {
        return foldersWith("model.mercer");
    }

    static List<Path> groupedModels() throws IOException {
        return foldersWith("returning.csv");
    }

    static List<Path> monitors() throws IOException {
        return foldersWith("monitor.state");
    }

    private static List<Path> foldersWith(String file) throws IOException {
        try (Stream<Path> paths = Files.walk(RELEASED)) {
            return paths.filter(path -> path.endsWith(file))
                    .map(Path::getParent)
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("models")
    void aModelReadsAFileAndPredictsAsItDid(Path folder) throws IOException {
        Model model = Model.load(folder.resolve("model.mercer"));
        Predictions now = model.predict(Tables.read(folder.resolve("new.csv"), ReadOptions.DEFAULTS, model.schema()));
        List<String> lines = Files.readAllLines(folder.resolve("predictions.csv"));
        assertThat(lines).hasSize(1 + now.rows());
        for (int row = 0; row < now.rows(); row++) {
            String[] then = lines.get(1 + row).split(",", -1);
            if (model.task() == Task.REGRESSION) {
                assertThat(new double[] {now.value(row), now.lower(row), now.upper(row)})
                        .containsExactly(
                                Stream.of(then).mapToDouble(Double::parseDouble).toArray(), within(TOLERANCE));
            } else {
                assertThat(now.label(row)).isEqualTo(then[0]);
                assertThat(String.join("|", now.set(row))).isEqualTo(then[1]);
                assertThat(now.probability(row, 0)).isCloseTo(Double.parseDouble(then[2]), within(TOLERANCE));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("models")
    void aModelIsShownAndReported(Path folder, @TempDir Path out) {
        Path model = folder.resolve("model.mercer");
        assertThat(Run.mercer("show", model).succeeded().out()).contains("train.csv");
        Run.mercer("report", model, "--out", out.resolve("report.html")).succeeded();
        assertThat(out.resolve("report.html")).content().contains("train.csv");
    }

    @ParameterizedTest
    @MethodSource("models")
    void aModelKnowsItsTrainingRowsAndNoOthers(Path folder) {
        Run training = certify(folder, "train.csv");
        assertThat(training.number("rows", "seenInTraining")).isEqualTo(training.number("rows", "training"));
        Run fresh = certify(folder, "new.csv");
        assertThat(fresh.number("rows", "seenInTraining")).isZero();
        boolean inTime = folder.endsWith("timed") || folder.endsWith("series");
        assertThat(fresh.json("certificate", "kind")).isEqualTo(inTime ? "estimate" : "guarantee");
    }

    @ParameterizedTest
    @MethodSource("groupedModels")
    void aModelKnowsItsGroupsByName(Path folder) {
        assertThat(certify(folder, "returning.csv").number("rows", "seenInTraining"))
                .isEqualTo(128);
    }

    @ParameterizedTest
    @MethodSource("monitors")
    void aMonitorRefusesWhatItWasFedAndGoesOnWithItsEvidence(Path folder, @TempDir Path out) throws IOException {
        Path state = Files.copy(folder.resolve("monitor.state"), out.resolve("state"));
        assertThat(monitor(folder, "new.csv", state).refusal()).contains("already fed");
        assertThat(state).hasSameBinaryContentAs(folder.resolve("monitor.state"));

        Run now = monitor(folder, "later.csv", state).succeeded();
        Run then = new Run(0, Files.readString(folder.resolve("later.json")), "");
        for (String key : List.of("limit", "evidence", "total.units", "total.observed", "total.batches")) {
            String[] path = key.split("\\.", -1);
            assertThat(now.number(path)).as(key).isCloseTo(then.number(path), within(TOLERANCE));
        }
        for (String batch : List.of("new.csv", "later.csv")) {
            assertThat(monitor(folder, batch, state).refusal()).contains("already fed");
        }
    }

    private static Run certify(Path folder, String table) {
        return Run.mercer("certify", folder.resolve("model.mercer"), folder.resolve(table), "--json")
                .succeeded();
    }

    private static Run monitor(Path folder, String batch, Path state) {
        Path model = folder.resolve("model.mercer");
        return Run.mercer("monitor", model, folder.resolve(batch), "--state", state, "--in-order", "--json");
    }
}
