package dev.mercer.cli.bound;

import static dev.mercer.cli.Run.mercer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class SelectAndTheoryTest {
    @TempDir
    Path folder;

    private Path table(String lastRow, DoubleFunction<String> target) throws IOException {
        String rows = new SplittableRandom(1)
                .doubles(300)
                .mapToObj(x -> x + "," + target.apply(x) + "\n")
                .collect(Collectors.joining());
        return Files.writeString(folder.resolve("rows.csv"), "x,y\n" + rows + lastRow);
    }

    private Run fit(Path table, String options) {
        return mercer(Stream.concat(
                        Stream.of("fit", table, "--target", "y", "--out", folder.resolve("m.mercer")),
                        Stream.of(options.split(" ", -1)))
                .toArray());
    }

    @Test
    void aSelectedModelIsAnOrdinaryOneAndShowsItsTheory() throws IOException {
        Path table = table("", x -> x < 0.5 ? "low" : "high");
        assertThat(fit(table, "--select srm --box 0..1").succeeded().err())
                .contains("Structural risk minimisation chose");
        Path model = folder.resolve("m.mercer");
        assertThat(mercer("show", model, "--json").number("certificate", "observed"))
                .isLessThan(0.1);
        assertThat(mercer("show", model, "--theory").succeeded().out())
                .contains(
                        "--select srm",
                        "Certified",
                        "Lemma 9.1",
                        "informative from",
                        "Sharpest bound",
                        "Length scale",
                        "Penalty λ",
                        "the declared box");
        assertThat((List<?>) mercer("show", model, "--theory", "--json").json("theory", "bounds"))
                .hasSize(5);
    }

    @Test
    void everyMethodHasItsTheory() throws IOException {
        Path table = table("", x -> Double.toString(Math.exp(5 * x)));
        for (String options :
                List.of("--seed 1", "--method svm --cost 1 --length-scale 1", "--method linear --degree 2")) {
            fit(table, options).succeeded();
            assertThat(mercer("show", folder.resolve("m.mercer"), "--theory")
                            .succeeded()
                            .out())
                    .contains("Theorem A", "Theorem C*", "illustrative")
                    .doesNotContain("unknown");
        }
    }

    @Test
    void theAdviceMakesTheBoundsValid() throws IOException {
        Path table = table("", x -> Double.toString(x * x));
        Path model = folder.resolve("m.mercer");
        fit(table, "--kernel gaussian --holdout 0").succeeded();
        assertThat(mercer("show", model, "--theory").succeeded().out())
                .containsIgnoringWhitespaces("To be valid it needs --range; --kernel and --length-scale; --scale none");

        fit(
                        table,
                        "--kernel gaussian --holdout 0 --range 0,1 --length-scale 0.5 --scale none --box 0..1 --radius 2 --intercept none")
                .succeeded();
        assertThat(mercer("show", model, "--theory").succeeded().out())
                .contains("It is valid")
                .doesNotContain("llustrative");
        assertThat(mercer("show", model, "--theory", "--json").number("theory", "facts", "L/s"))
                .isEqualTo(2);
        assertThat(mercer("show", model, "--json").number("lengthScale")).isEqualTo(0.5);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "srm --range 0,100",
                "dimension --range 0,100 --smoothness 100 --noise 30",
                "radius --range 0,100 --smoothness 1 --noise 30 --width 0.5",
                "radius --range 0,1000 --smoothness 1e4 --noise 30 --width 0.5"
            })
    void noSelectionIsWorseThanGuessing(String selection) {
        String box = "0..600,0..400,0..250,0..300,0..40,0..1200,0..1000,0..365";
        Stream<Object> words = Stream.of("fit", "../examples/concrete.csv", "--out", folder.resolve("m.mercer"));
        String options = "--target strength_mpa --json --seed 1 --box " + box + " --select " + selection;
        Run run = mercer(Stream.concat(words, Stream.of(options.split(" ", -1))).toArray())
                .succeeded();
        assertThat(run.number("error")).isLessThan(1.01 * run.number("baseline"));
    }

    @Test
    void whatWouldVoidTheBoundIsRefused() throws IOException {
        String srm = "--select srm --box 0..1 --range 0,1";
        assertThat(fit(table("1.5,0.5\n", Double::toString), srm).refusal()).contains("declared box", "1.5");
        assertThat(fit(table(",0.5\n", Double::toString), srm).refusal()).contains("none is missing");
        Path table = table("", Double::toString);
        assertThat(fit(table, srm + " --scale standard").refusal()).contains("--scale");
        assertThat(fit(table, srm + " --kernel gaussian").refusal()).contains("--kernel does not go with --select");
        assertThat(fit(table, "--select srm").refusal()).contains("needs --box");
        assertThat(fit(table, "--box 0..0.5").refusal()).contains("declared box");
        assertThat(fit(table, "--noise 1").refusal()).contains("only for --select");
    }
}
