package dev.mercer.cli;

import static dev.mercer.cli.Run.mercer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.internal.cells.CellExpansion;
import dev.mercer.internal.predictor.Stack;
import dev.mercer.model.Model;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the commands say of a model that was solved in local cells. */
class CellModelsTest {
    /** Two kernels with 6 cells each, on 80 rows; none was held out. */
    private static final Path MODEL = Path.of("../core/src/test/resources/models/format-4/cells.mercer");

    @Test
    void showCountsTheCellsAndTheirCentres() {
        assertThat(mercer("show", MODEL).succeeded().out()).contains("6 for each kernel, on 80 centres");
        assertThat((List<?>) mercer("show", MODEL, "--json").json("cells"))
                .hasSize(2)
                .first()
                .isEqualTo(Map.of("kernel", "matern32", "count", 6, "centres", 80));
    }

    @Test
    void theCoefficientsAreTheTrendsAndEveryCells() {
        Stack stack = (Stack) Model.load(MODEL).predictor();
        CellExpansion.Cell last =
                ((CellExpansion) stack.members().get(0).predictor()).cells().get(5);

        Map<?, ?> shown = (Map<?, ?>)
                ((List<?>) mercer("show", MODEL, "--coefficients", "--json").json("expansions")).get(0);
        assertThat(List.<Object>copyOf(shown.keySet())).containsExactly("kernel", "trend", "cells");
        assertThat((List<?>) shown.get("cells"))
                .last()
                .isEqualTo(Map.of(
                        "centres",
                                Arrays.stream(last.rows())
                                        .mapToObj(row -> row + 1)
                                        .toList(),
                        "coefficients",
                                Arrays.stream(last.coefficients().data())
                                        .boxed()
                                        .toList()));
        assertThat(mercer("show", MODEL, "--coefficients").succeeded().out())
                .contains("of the trend, for the kernel matern32")
                .containsIgnoringWhitespaces("of cell 6, for the kernel matern32" + (last.rows()[0] + 1)
                        + last.coefficients().get(0, 0));
    }

    @Test
    void noBoundOverAClassIsClaimed() {
        assertThat(mercer("show", MODEL, "--theory").succeeded().out())
                .containsIgnoringWhitespaces("lies in no one ball", "--method ridge");
        Run json = mercer("show", MODEL, "--theory", "--json");
        assertThat((List<?>) json.json("theory", "bounds")).isEmpty();
        assertThat((String) json.json("theory", "omitted")).contains("--method ridge");
    }

    @Test
    void theReportsSpectrumIsOfTheCellsRowsAndNotTheTrends(@TempDir Path folder) {
        mercer("report", MODEL, "--out", folder.resolve("report.html")).succeeded();

        assertThat(folder.resolve("report.html"))
                .content()
                .contains("80 of the rows that the model keeps", "on 80 centres", "--method ridge");
    }
}
