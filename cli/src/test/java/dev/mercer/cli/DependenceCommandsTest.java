package dev.mercer.cli;

import static dev.mercer.cli.Run.mercer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.cli.print.Figures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the commands read and print where rows depend on each other. */
class DependenceCommandsTest {
    private final Random random = new Random(1);

    @TempDir
    private Path folder;

    /** A hundred queries of ten rows, whose label is a coin toss for each query. */
    private Path queries(String name, int first) throws IOException {
        List<String> lines = new ArrayList<>();
        for (int query = first; query < first + 100; query++) {
            String start = (random.nextBoolean() ? "1" : "-1") + " qid:" + query + " 1:" + random.nextGaussian() + " 2:"
                    + random.nextGaussian();
            IntStream.range(0, 10).forEach(row -> lines.add(start + " 3:" + random.nextGaussian()));
        }
        return Files.write(folder.resolve(name), lines);
    }

    @Test
    void aQueryIsAGroup() throws IOException {
        Path model = folder.resolve("model");
        Path table = queries("train.svm", 1);
        Run fit = mercer("fit", table, "--kernel=gaussian", "--out", model, "--json")
                .succeeded();
        Run later =
                mercer("certify", model, queries("later.svm", 101), "--json").succeeded();

        assertThat(fit.number("certificate", "units")).isEqualTo(20);
        assertThat(fit.number("certificate", "bound")).isGreaterThan(0.5);
        assertThat(later.number("certificate", "units")).isEqualTo(100);
        assertThat(mercer("certify", model, table, "--json").number("rows", "seenInTraining"))
                .isEqualTo(800);
        assertThat(mercer("fit", table, "--kernel=gaussian", "--independent", "--out", model, "--json")
                        .number("certificate", "units"))
                .isEqualTo(200);
    }

    private Path visits(String name, int first) throws IOException {
        double[] effects = random.doubles(60, -5, 5).toArray();
        return Examples.write(folder.resolve(name), "patient_id,x,y", 600, row -> {
            double x = random.nextGaussian();
            return "P" + (first + row / 10) + "," + x + "," + (x + effects[row / 10] + random.nextGaussian());
        });
    }

    @Test
    void aUnitColumnIsNamedEvenIfDroppedAndGroupSettlesItInEveryCommand() throws IOException {
        Path model = folder.resolve("model");
        Path later = visits("later.csv", 30);
        Run fit = Examples.fit(visits("train.csv", 0), "y", model, "--drop", "patient_id")
                .succeeded();

        assertThat(fit.out()).contains("with no new patient_id", "on rows with a new patient_id: RMSE about");
        assertThat(mercer("certify", model, visits("new.csv", 100), "--json").number("certificate", "units"))
                .isEqualTo(60);
        assertThat(mercer("certify", model, later, "--group", "patient_id", "--json")
                        .number("certificate", "units"))
                .isEqualTo(30);
        assertThat(mercer("compare", model, model, later, "--group", "patient_id", "--json")
                        .number("units"))
                .isEqualTo(30);
        assertThat(mercer(
                                "monitor",
                                model,
                                later,
                                "--group",
                                "patient_id",
                                "--state",
                                folder.resolve("state"),
                                "--json")
                        .number("batch", "units"))
                .isEqualTo(30);
    }

    @Test
    void aShuffledSeriesIsFoundThroughADateThatTheModelDoesNotRead() throws IOException {
        double[] walk = random.doubles(300, -1, 1).toArray();
        Arrays.parallelPrefix(walk, Double::sum);
        Path series = Examples.write(folder.resolve("walk.csv"), "observed,x,y", 300, row -> {
            int day = 7 * row % 300;
            return LocalDate.of(2020, 1, 1).plusDays(day) + "," + random.nextGaussian() + "," + walk[day];
        });
        Path model = folder.resolve("model");

        assertThat(Examples.fit(series, "y", model, "--drop", "observed", "--json")
                        .json("certificate", "kind"))
                .isEqualTo("estimate");
        Examples.fit(Examples.line(folder.resolve("line.csv"), 300, 1), "y", model, "--features", "x")
                .succeeded();
        assertThat(mercer("certify", model, series, "--json").json("certificate", "kind"))
                .isEqualTo("estimate");
    }

    @Test
    void theBoundStandsBesideItsObservedFigureAndARefutationComesFirst() throws IOException {
        Path model = folder.resolve("model");
        Run fit = Examples.fit(Examples.line(folder.resolve("line.csv"), 300, 1), "y", model, "--json")
                .succeeded();
        Path shifted = Examples.write(folder.resolve("shifted.csv"), "x,noise,y", 200, row -> {
            double x = 10 * random.nextDouble();
            return x + "," + random.nextGaussian() + "," + (3 * x + 1 + random.nextGaussian());
        });

        assertThat(mercer("show", model).out().replaceAll("\\s+", " "))
                .contains("(observed: " + Figures.of(fit.number("certificate", "observed"))
                        + ", counting any larger error as");
        assertThat(mercer("certify", model, shifted).succeeded().out()).startsWith("These rows refute the fit's bound");
        Run json = mercer("certify", model, shifted, "--json");
        assertThat(json.json("refuted")).isEqualTo(List.of("bound", "beyondCap", "coverage"));
        assertThat(json.number("certificate", "cap")).isEqualTo(fit.number("certificate", "cap"));
    }
}
