package dev.mercer.cli;

import static dev.mercer.cli.Run.mercer;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs every command of docs/walkthrough.md, and holds the page to what they print. */
@DisabledOnOs(OS.WINDOWS)
final class WalkthroughTest {
    private static final Pattern NUMBER = Pattern.compile("-?[0-9](?:[0-9,]*[0-9])?(?:\\.[0-9]+)?(?:e-?[0-9]+)?");

    @TempDir
    Path folder;

    @Test
    void everyCommandPrintsWhatIsShownAndTheoremBHolds() throws IOException, InterruptedException {
        String page = Files.readString(Examples.ROOT.resolve("docs/walkthrough.md"));
        String last = "";
        for (MatchResult block : Pattern.compile("(?s)```console\n(.*?)```")
                .matcher(page)
                .results()
                .toList()) {
            for (String exchange : block.group(1).replace("\\\n", "").split("(?m)^(?=\\$ )", -1)) {
                List<String> lines = exchange.lines().toList();
                last = run(lines.get(0).substring(2));
                Iterator<String> printed = last.lines().iterator();
                lines.stream()
                        .skip(1)
                        .filter(line -> !line.equals("...") && !line.isBlank())
                        .forEach(line -> assertFollows(line, printed));
            }
        }

        // The last command prints the error on the rows and the true one.
        double[] errors = numbers(last);
        Run shown = mercer("show", folder.resolve("wave.mercer"), "--theory", "--json");
        assertThat((List<?>) shown.json("theory", "bounds"))
                .map(bound -> (Object) bound)
                .filteredOn("bound", "theorem-b")
                .singleElement()
                .satisfies(found -> {
                    Map<?, ?> bound = (Map<?, ?>) found;
                    assertThat(Stream.of("informative", "illustrative").<Object>map(bound::get))
                            .containsExactly(true, false);
                    assertThat(((Number) bound.get("epsilon")).doubleValue())
                            .isGreaterThan(Math.abs(errors[0] - errors[1]));
                });
    }

    private String run(String command) throws IOException, InterruptedException {
        if (!command.startsWith("mercer ")) {
            Process shell = new ProcessBuilder("sh", "-c", command)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .start();
            String out = new String(shell.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            assertThat(shell.waitFor()).as(out).isZero();
            return out;
        }
        Stream<Object> words = Stream.of(command.split(" +", -1))
                .skip(1)
                .map(word -> word.matches("\\w+\\.(csv|mercer|svg)") ? folder.resolve(word) : word);
        return mercer(words.toArray()).succeeded().out();
    }

    /** Some later line has the same words, and numbers within 3%. */
    private static void assertFollows(String shown, Iterator<String> printed) {
        double[] wanted = numbers(shown);
        while (printed.hasNext()) {
            String line = printed.next();
            double[] found = numbers(line);
            if (shape(line).equals(shape(shown))
                    && IntStream.range(0, wanted.length)
                            .allMatch(i -> Math.abs(found[i] - wanted[i]) <= 0.03 * Math.abs(wanted[i]))) {
                return;
            }
        }
        throw new AssertionError("the page shows a line that was not printed: " + shown);
    }

    private static String shape(String line) {
        return NUMBER.matcher(line).replaceAll("0").replaceAll("[\\s█░]+", " ").strip();
    }

    private static double[] numbers(String line) {
        return NUMBER.matcher(line)
                .results()
                .mapToDouble(number -> Double.parseDouble(number.group().replace(",", "")))
                .toArray();
    }
}
