package dev.mercer.cli;

import static dev.mercer.cli.Run.mercer;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ForecastCommandsTest {
    @Test
    void aPanelIsForecastShownAndDrawnButNotExported(@TempDir Path folder) throws IOException {
        Random random = new Random(1);
        Path table = Examples.write(folder.resolve("sales.csv"), "shop,month,y", 120, row -> {
            double y = (row % 2 + 1) * (100 + 5 * (row / 2 % 12)) + random.nextGaussian();
            return (row % 2 == 0 ? "<b>north," : "south,")
                    + LocalDate.of(2019, 1, 31).plusMonths(row / 2) + "," + y;
        });
        Path model = folder.resolve("sales.mercer");
        Path page = folder.resolve("sales.html");
        Run fit = mercer(
                "fit",
                table,
                "--target=y",
                "--time=month",
                "--group=shop",
                "--horizon=6",
                "--out",
                model,
                "--report",
                page);

        assertThat(fit.succeeded().out())
                .contains("for each shop (2 series)", "up to 6 months ahead", "the value 12 months before")
                .doesNotContain("the mean");
        assertThat(mercer("show", model, "--json").number("forecast", "horizon"))
                .isEqualTo(6);
        assertThat(mercer("predict", model, "--ahead", 2).succeeded().out().lines())
                .map(line -> line.replaceAll("(,[0-9.]+){3}$", ""))
                .containsExactly(
                        "shop,month,prediction,lower,upper",
                        "<b>north,2024-01-31",
                        "<b>north,2024-02-29",
                        "south,2024-01-31",
                        "south,2024-02-29");
        assertThat(mercer("predict", model, "--ahead=1", "--coverage=0.5", "--quantiles=0.1,0.9")
                        .succeeded()
                        .out())
                .startsWith("shop,month,prediction,lower,upper,q0.1,q0.9");
        assertThat(Files.readString(page))
                .contains("shop south", "backtest", "Error by horizon", "repeating the value 12 months before")
                .doesNotContain("<b>north");

        Path onnx = folder.resolve("sales.onnx");
        assertThat(mercer("export", model, "--onnx", onnx).refusal()).contains("a forecast has no ONNX form");
        assertThat(onnx).doesNotExist();
        assertThat(mercer("predict", model).refusal()).contains("--ahead");
        assertThat(mercer("predict", model, table, "--ahead", 2).refusal()).contains("not both");
        assertThat(mercer("predict", model, "--ahead", 0).refusal()).contains("--ahead must be from 1");
    }

    @Test
    void theTimesAheadReadBackAsTheyWereWritten(@TempDir Path folder) throws IOException {
        Instant start = Instant.parse("2024-03-01T00:00:00Z");
        Path table = Examples.write(
                folder.resolve("load.csv"),
                "at,y",
                95,
                row -> start.plusSeconds(3600L * row) + "," + (row % 24 + row * row % 5));
        Path model = folder.resolve("load.mercer");
        Path next = folder.resolve("next.csv");
        mercer("fit", table, "--target=y", "--time=at", "--out", model).succeeded();
        mercer("predict", model, "--ahead", 2, "--out", next).succeeded();

        assertThat(Files.readString(next)).contains("2024-03-04T23:00Z,", "2024-03-05T00:00Z,");
        assertThat(mercer("predict", model, next, "--keep", "at").succeeded().out())
                .isEqualTo(Files.readString(next));
        mercer("monitor", model, next, "--state", folder.resolve("state")).succeeded();
    }
}
