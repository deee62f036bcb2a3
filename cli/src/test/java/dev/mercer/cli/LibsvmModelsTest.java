package dev.mercer.cli;

import static dev.mercer.cli.Run.mercer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.mercer.cli.options.ModelFiles;
import dev.mercer.io.ReadOptions;
import dev.mercer.io.Tables;
import dev.mercer.model.Model;
import dev.mercer.model.Predictions;
import dev.mercer.model.Task;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Model files, both ways, against LIBSVM's own programs. */
class LibsvmModelsTest {
    private static final String SMALL_MODEL = """
            svm_type epsilon_svr
            kernel_type rbf
            gamma 0.5
            nr_class 2
            total_sv 2
            rho -1
            SV
            2 1:1
            -0.5 2:2
            """;

    @TempDir
    Path folder;

    private Path train;
    private Path table;
    private Path test;
    private Path ours;
    private Path theirs;

    /** Four overlapping classes, first met out of order. The test rows have a feature that no training row has. */
    @BeforeEach
    void writeRows() throws IOException {
        SplittableRandom random = new SplittableRandom(7);
        StringBuilder sparse = new StringBuilder();
        StringBuilder wider = new StringBuilder();
        StringBuilder csv = new StringBuilder("a,b,y,c\n");
        for (int row = 0; row < 160; row++) {
            int label = new int[] {3, -1, 7, 0}[row % 4];
            double a = random.nextGaussian() + row % 2;
            double b = row % 3 == 0 ? 0 : random.nextGaussian();
            double c = random.nextGaussian() + (row % 4 < 2 ? 1 : 3);
            String line = label + " 1:" + a + (b == 0 ? "" : " 2:" + b) + " 3:" + c;
            sparse.append(line + "\n");
            wider.append(line + (row % 5 == 0 ? " 9:0.8\n" : "\n"));
            csv.append(a + "," + b + "," + label + "," + c + "\n");
        }
        train = Files.writeString(folder.resolve("train"), sparse);
        test = Files.writeString(folder.resolve("test"), wider);
        table = Files.writeString(folder.resolve("train.csv"), csv);
        ours = folder.resolve("ours");
        theirs = folder.resolve("theirs");
    }

    private static Object[] words(String options, Object... first) {
        return Stream.concat(Arrays.stream(first), Arrays.stream(options.split(" ")))
                .toArray();
    }

    private static void tool(Object... words) throws IOException, InterruptedException {
        boolean installed = Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                .anyMatch(place -> Files.isExecutable(Path.of(place, words[0].toString())));
        assumeTrue(installed, "libsvm-tools is not installed");
        List<String> command = Arrays.stream(words).map(String::valueOf).toList();
        assertThat(new ProcessBuilder(command).inheritIO().start().waitFor()).isZero();
    }

    private void assertSamePredictions(Path model, Path rows, Path libsvmRows)
            throws IOException, InterruptedException {
        Path out = folder.resolve("out");
        tool("svm-predict", "-q", libsvmRows, theirs, out);
        double[] expected = Files.readAllLines(out).stream()
                .mapToDouble(Double::parseDouble)
                .toArray();
        double[] actual = mercer("predict", model, rows)
                .succeeded()
                .out()
                .lines()
                .skip(1)
                .mapToDouble(line -> Double.parseDouble(line.split(",", -1)[0]))
                .toArray();
        Model loaded = ModelFiles.load(model);
        Predictions unrounded = loaded.predict(Tables.read(rows, ReadOptions.DEFAULTS, loaded.schema()));
        boolean rounded = loaded.task() == Task.REGRESSION && unrounded.calibrated();
        assertThat(rounded ? unrounded.values() : actual).hasSize(160).containsExactly(expected, within(1e-9));
        assertThat(actual).containsExactly(expected, within(1e-7));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-s 0",
                "-s 0 -t 0 -b 1",
                "-s 1 -t 1 -r -0.5",
                "-s 0 -t 3",
                "-s 2",
                "-s 3 -c 5",
                "-s 4 -t 1 -d 2 -r 1",
                "-s 3 -p 100"
            })
    void predictsWithAModelFromSvmTrain(String options) throws IOException, InterruptedException {
        List<Object> command = new ArrayList<>(List.of(words(options, "svm-train", "-q")));
        command.addAll(List.of(train, theirs));
        tool(command.toArray());
        assertSamePredictions(theirs, test, test);
    }

    @ParameterizedTest
    @CsvSource({
        "false, --method svm --task classification --cost 2 --gamma 0.3",
        "false, --method svm --task classification --cost 1 --kernel polynomial --degree 2 --gamma 0.5",
        "false, --method svm --cost 2 --epsilon 0.2 --length-scale 2",
        "false, --method ridge --task classification --kernel gaussian --length-scale 1 --lambda 0.01",
        "true, --method svm --task classification --cost 1 --kernel linear",
        "true, --method svm --cost 1 --epsilon 1 --gamma 1 --scale none --features c --features a --features b",
        "true, --method linear"
    })
    void svmPredictReadsAnExportedModel(boolean csv, String options) throws IOException, InterruptedException {
        mercer(words(options + (csv ? " --target y" : ""), "fit", csv ? table : train, "--holdout", 0, "--out", ours))
                .succeeded();
        mercer("export", ours, "--libsvm", theirs).succeeded();
        assertSamePredictions(ours, csv ? table : train, train);
    }

    @ParameterizedTest
    @CsvSource({
        "--gamma 1, --scale none",
        "--kernel laplace-l1 --length-scale 1 --scale none, gaussian",
        "--gamma 1 --scale none --categorical b, 'b'"
    })
    void refusesToExportWhatTheFormatCannotExpress(String options, String remedy) {
        mercer(words(
                        options,
                        "fit",
                        table,
                        "--target",
                        "y",
                        "--method",
                        "svm",
                        "--cost",
                        1,
                        "--epsilon",
                        1,
                        "--out",
                        ours))
                .succeeded();
        assertThat(mercer("export", ours, "--libsvm", theirs).refusal()).contains(remedy);
        assertThat(theirs).doesNotExist();
    }

    @Test
    void certifiesAModelFromSvmTrainWithTheErrorThatSvmPredictHas() throws IOException, InterruptedException {
        Path out = folder.resolve("out");
        tool("svm-train", "-q", train, theirs);
        tool("svm-predict", "-q", test, theirs, out);
        List<String> predicted = Files.readAllLines(out);
        List<String> lines = Files.readAllLines(test);
        long wrong = IntStream.range(0, lines.size())
                .filter(row -> !lines.get(row).startsWith(predicted.get(row) + " "))
                .count();
        Run run = mercer("certify", theirs, test, "--independent", "--json").succeeded();
        assertThat(run.number("certificate", "observed")).isCloseTo(wrong / 160.0, within(1e-12));
    }

    @Test
    void aFeatureThatNoSupportVectorHasCountsInTheDistance() throws IOException {
        Files.writeString(theirs, SMALL_MODEL);
        Files.writeString(test, "0 1:1 5:2\n");
        List<String> lines =
                mercer("predict", theirs, test).succeeded().out().lines().toList();
        assertThat(lines.get(0)).isEqualTo("prediction");
        assertThat(Double.parseDouble(lines.get(1)))
                .isCloseTo(1 + 2 * Math.exp(-2) - 0.5 * Math.exp(-4.5), within(1e-14));
    }

    @Test
    void refusesAModelThatIsCutShortAnywhere() throws IOException {
        for (int length = "svm_type".length(); length < SMALL_MODEL.length(); length += 3) {
            Files.writeString(theirs, SMALL_MODEL.substring(0, length));
            assertThat(mercer("predict", theirs, test).refusal()).contains("cut short");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "rbf, precomputed, -t 0",
        "gamma 0.5, gamma x, gamma",
        "total_sv 2, total_sv 1, more than",
        "total_sv 2, total_sv 2000000000, cut short",
        "2:2, 2;2, row 9",
        "rho -1, rho 1 2, rho",
        "-0.5, nan, row 9"
    })
    void namesWhatIsWrongWithADamagedModel(String right, String wrong, String named) throws IOException {
        Files.writeString(theirs, SMALL_MODEL.replace(right, wrong));
        assertThat(mercer("predict", theirs, test).refusal()).contains(named);
    }
}
