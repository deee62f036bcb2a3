package dev.mercer.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Under a small {@code --memory} a command runs to its end, or is refused before it starts, with a size that serves. */
class SmallHeapTest {
    private static final int ROWS = 30_000;
    private static final int COLUMNS = 50;
    private static final Pattern ADVICE = Pattern.compile("give a --memory of (\\d+) MB");

    @TempDir
    static Path folder;

    private static Path table;

    /** 12 MB of cells. The target is the first, 0 to 99, plus noise of deviation 2.9. */
    @BeforeAll
    static void writeTable() throws IOException {
        Random random = new Random(46);
        String header = IntStream.range(0, COLUMNS).mapToObj(j -> "x" + j).collect(Collectors.joining(",", "", ",y"));
        table = Examples.write(folder.resolve("wide.csv"), header, ROWS, row -> {
            int[] cells = random.ints(COLUMNS, 0, 100).toArray();
            return IntStream.of(cells).mapToObj(String::valueOf).collect(Collectors.joining(",")) + ","
                    + (cells[0] + random.nextInt(10));
        });
    }

    /** In a process of its own, with the launcher's share for the heap. */
    private static Run mercer(int megabytes, Object... words) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@src/dist/lib/jvm.options",
                "--add-modules=jdk.incubator.vector",
                "-Xms16m",
                "-Xmx" + (megabytes - 256) * 2 / 3 + "m",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        Stream.concat(Stream.of(words), Stream.of("--memory", megabytes + "m", "--json"))
                .forEach(word -> command.add(word.toString()));
        Path errors = folder.resolve("errors");
        Process process =
                new ProcessBuilder(command).redirectError(errors.toFile()).start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        int status = process.waitFor();
        return new Run(status, out, Files.readString(errors).replaceAll("(?m)^WARNING: .*\\R", ""));
    }

    private static int advised(Run refused) {
        Matcher advice = ADVICE.matcher(refused.refusal());
        assertThat(advice.find()).as(refused.err()).isTrue();
        return Integer.parseInt(advice.group(1));
    }

    @Test
    void theSearchAndThePredictionsKeepWithinTheHeap() throws IOException, InterruptedException {
        Path model = folder.resolve("searched");
        Run fit = mercer(376, "fit", table, "--target", "y", "--effort", "quick", "--centres", 60, "--out", model);
        assertThat(fit.succeeded().number("error")).isBetween(2.7, 4.0);
        assertThat(mercer(376, "certify", model, table).succeeded().number("error"))
                .isBetween(2.7, 4.0);
    }

    @Test
    void aFitAndACertificateWithoutRoomAreRefusedWithASizeThatServes() throws IOException, InterruptedException {
        Path model = folder.resolve("linear");
        Object[] fit = {"fit", table, "--target", "y", "--method", "linear", "--out", model};
        mercer(advised(mercer(320, fit)), fit).succeeded();
        mercer(advised(mercer(304, "certify", model, table)), "certify", model, table)
                .succeeded();
    }

    @Test
    void anExactSolveWithoutRoomForItsCopiesIsRefusedBeforeTheSearch() throws IOException, InterruptedException {
        Run run = mercer(400, "fit", table, "--target", "y", "--method", "ridge", "--out", folder.resolve("exact"));
        assertThat(run.refusal()).contains("needs a heap of", "--method nystrom");
    }
}
