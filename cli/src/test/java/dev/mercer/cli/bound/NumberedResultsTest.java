package dev.mercer.cli.bound;

import static dev.mercer.cli.Run.mercer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;

/** The papers' results by number, and the tables and drawings of a range. */
final class NumberedResultsTest {
    /** For each chapter, each kind of result and its numbers. */
    private static final List<String> NUMBERS = List.of(
            " case 1 2 3 4",
            "I theorem A B C C*",
            "I proposition 1 2 3 4 5 6 7",
            "I lemma 1 2 3 4 5 6 7",
            "I corollary 1",
            "I example 1 2 3 4",
            "I remark 2 3 4 9 11 13 14",
            "II theorem 1 2 3 4 5 6 7",
            "II lemma 1",
            "II example 5",
            "II remark 3",
            "III theorem 1 2 3 4 D",
            "III proposition 1 2 3 4 5 6 7 8",
            "III corollary 1 2 3 4 5",
            "III lemma 1 2",
            "A lemma 4",
            "A proposition 9",
            "B proposition 10",
            "B theorem 5 6",
            " theorem 9.1 9.2 9.3 9.4",
            " lemma 9.1 9.2 9.3 9.4 9.5",
            " corollary 9.1 9.2",
            " proposition 9.1 9.2 9.3 9.4 9.5 9.6",
            " equation 9.3 9.5 9.6 9.14 9.15 9.16 9.18 9.26 9.27 9.30 9.33 9.34 9.38 9.39 9.40 9.49 9.50 9.51 9.56");

    @TempDir
    Path folder;

    private static Run bound(String words) {
        return mercer((Object[]) ("bound " + words).split(" ", -1));
    }

    @Test
    void eachResultOfBothPapersAnswersToItsNumber() {
        Set<Object> names = new HashSet<>();
        for (String line : NUMBERS) {
            List<String> words = List.of(line.split(" ", -1));
            for (String number : words.subList(2, words.size())) {
                String name = (words.get(0) + " " + words.get(1) + "-" + number)
                        .strip()
                        .replace(' ', '-');
                Run stated = bound(name + " --json").succeeded();
                assertThat((String) stated.json("citation"))
                        .as(name)
                        .containsIgnoringCase(
                                words.get(1).equals("equation") ? "(" + number + ")" : words.get(1) + " " + number);
                assertThat((String) stated.json("statement")).as(name).isNotBlank();
                assertThat((String) stated.json("use")).as(name).isNotBlank();
                assertThat(names.add(stated.json("name"))).as(name).isTrue();
            }
        }
        assertThat(new Catalogue().results.all).hasSameSizeAs(names);
    }

    @Test
    void eachResultsExampleSaysSomething() {
        for (NumberedResults.Result result : new Catalogue().results.all) {
            Bound bound = result.bound();
            assertThat(bound(bound.name).succeeded().out()).contains("Statement", "Use", bound.example, bound.command);
            if (bound.computable()) {
                assertThat(bound(bound.name + " " + bound.example).succeeded().out())
                        .as(bound.name)
                        .doesNotContain("vacuous here");
            } else if (!bound.command.isEmpty()) {
                String command =
                        bound.command.replace(" --out components.csv", "").replace("examples/", "../examples/");
                Stream<Object> words =
                        Stream.<Object>of((Object[]) command.split(" ", -1)).skip(1);
                mercer(Stream.concat(words, Stream.of("--out", folder.resolve("out")))
                                .toArray())
                        .succeeded();
            }
        }
    }

    @Test
    void aNumberMayBeSpelledInSeveralWays() {
        Map.of(
                        "theorem-d",
                        "theorem-d",
                        "Theorem 9.4",
                        "theorem-9.4",
                        "prop-III.8",
                        "proposition-8",
                        "(9.14)",
                        "equation-9.14",
                        "theorem-1",
                        "theorem-1",
                        "ch-iii-thm-1",
                        "iii-theorem-1",
                        "appendix-b-theorem-5",
                        "b-theorem-5")
                .forEach((typed, name) ->
                        assertThat(bound(typed + " --json").json("name")).isEqualTo(name));
        assertThat(bound("theorem-1").out()).contains("Ch. II, Theorem 1", "iii-theorem-1");
        assertThat(bound("theorem-9.5").refusal()).contains("numbered results");
        assertThat(bound("lemma-5 --m 3").refusal()).contains("nothing to compute");
    }

    @Test
    void noHelpSaysAnythingTwice() {
        Catalogue all = new Catalogue();
        for (Bound bound : all.bounds) {
            List<String> words = List.of(Catalogue.help(bound).printed().split("\\s+", -1));
            assertThat(IntStream.rangeClosed(12, words.size()).mapToObj(end -> words.subList(end - 12, end)))
                    .as(bound.name)
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void aFigureCalledThePapersIsThePapers() {
        // One axis: Theorem 9.4 gives the radius 6R/n, though R would do.
        Run capped = bound("entropy --spectrum list --mu 1 --R 1 --lnN 0 --json");
        assertThat(capped.number("paper")).isCloseTo(6, within(1e-5));
        assertThat(capped.number("epsilon")).isCloseTo(1, within(1e-5));
        assertThat(capped.out()).contains("One ball of radius R kappa");

        String maurey =
                "theorem-9.3 --kernel bounded --kappa 1 --R 1 --m 1e4 --json --lnN " + (99 * Math.log(2) + 1e-9);
        assertThat(bound(maurey).number("epsilon"))
                .isCloseTo(5.3771 * Math.sqrt(Math.log(101) / Math.log(2) / 100), within(1e-5));
        assertThat(bound(maurey + " --maurey-c 3.4").out()).contains("not the paper's");
        // The transform of the Cauchy kernel is πs exp(−s|ω|).
        assertThat(((Number) ((List<?>) bound("lemma-9.5 --kernel cauchy --s 0.5 --v 3 --json")
                                        .json("eigenvalues"))
                                .get(2))
                        .doubleValue())
                .isCloseTo(Math.PI / 2 * Math.exp(-2 * Math.PI / 3), within(1e-12));
        assertThat(bound("equation-9.49 --a 0.5 --L 2 --json").number("v")).isEqualTo(2.5);
    }

    @Test
    void theBestSizeIsTheLeastOfItsCurve() {
        for (String name : List.of("best-radius", "best-dimension")) {
            Run run = bound(name + " " + new Catalogue().named(name).example + " --json");
            DoubleStream totals = ((List<?>) run.json("curve"))
                    .stream().mapToDouble(point -> ((Number) ((Map<?, ?>) point).get("total")).doubleValue());
            assertThat(totals.min().orElseThrow()).isCloseTo(run.number("total"), within(1e-12));
        }
        // With p = 2, the approximation error is 1/R² + noise.
        assertThat(bound("best-radius " + new Catalogue().named("best-radius").example + " --R 4 --json")
                        .number("approximation"))
                .isCloseTo(1.0 / 16 + 0.01, within(1e-12));
    }

    @Test
    void aRangeIsWrittenInFullAndDrawn() throws Exception {
        Path csv = folder.resolve("a.csv");
        Path svg = folder.resolve("a.svg");
        mercer("bound", "hoeffding", "--M", 0.5, "--csv", csv, "--m", "1..1e4", "--delta", 0.05, "--svg=" + svg)
                .succeeded();

        List<String> lines = Files.readAllLines(csv);
        assertThat(lines).hasSize(6).startsWith("m,epsilon,vacuous");
        assertThat(lines.get(1)).endsWith(",true");
        assertThat(Double.parseDouble(lines.get(5).split(",", -1)[1]))
                .isCloseTo(Math.sqrt(Math.log(40) / 2e4), within(1e-13));
        // On two logarithmic axes, 1/√m is a falling line.
        Element curve = (Element) DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(svg.toFile())
                .getElementsByTagName("polyline")
                .item(0);
        double[] places = Stream.of(curve.getAttribute("points").split("[ ,]", -1))
                .mapToDouble(Double::parseDouble)
                .toArray();
        assertThat(places).hasSize(10);
        assertThat(places[9] - places[7]).isPositive().isCloseTo(places[3] - places[1], within(0.2));

        assertThat(mercer("bound", "hoeffding", "--M", 1, "--m", 9, "--delta", 0.1, "--csv", csv)
                        .refusal())
                .contains("as a range");
        assertThat(bound("hoeffding --M 1 --m 1..9 --delta 0.1 --svg").refusal())
                .contains("name of a file");
    }

    @Test
    void extremeRangesAreStillDrawn() throws IOException {
        Path svg = folder.resolve("a.svg");
        for (String use : List.of(
                "hoeffding --M 1e-300..1e300 --m 9 --delta 0.1",
                "chebyshev --variance 0 --m 1..9 --delta 0.1",
                "theorem-9.3 --kernel bounded --kappa 1 --R 1 --epsilon 1e-9 --m 1..9",
                "decay-rate --spectrum exp --alpha 1 --beta 1 --lnN 1..1e300")) {
            mercer(Stream.concat(Stream.of(("bound " + use).split(" ", -1)), Stream.of("--svg", svg))
                            .toArray())
                    .succeeded();
            assertThat(Files.readString(svg))
                    .as(use)
                    .doesNotContain("NaN", "Infinity")
                    .hasSizeLessThan(20_000);
        }
    }
}
