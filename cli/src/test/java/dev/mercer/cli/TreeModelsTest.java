package dev.mercer.cli;

import static dev.mercer.cli.Run.mercer;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the commands say of a model that has boosted trees. Each saved model has 3, beside one other kernel. */
class TreeModelsTest {
    private static Path model(String target) {
        return Path.of("../core/src/test/resources/models/format-5/trees-" + target + ".mercer");
    }

    @Test
    void showCountsTheTreesAndGivesThemNoPenalty() {
        assertThat(mercer("show", model("numbers")).succeeded().out())
                .containsIgnoringWhitespaces("3 boosted, of depth 6", "for 2 columns and 1 pair")
                .doesNotContain("geometric");
        Run json = mercer("show", model("numbers"), "--json");
        assertThat(json.json("trees")).isEqualTo(Map.of("count", 3, "depth", 6, "tallies", 3));
        assertThat((List<?>) json.json("kernels"))
                .map(kernel -> ((Map<?, ?>) kernel).get("lambda") == null)
                .containsExactly(true, false);
    }

    @Test
    void cellsInsideAPoolAreCountedAndNamed() {
        assertThat(mercer("show", model("classes"), "--theory").succeeded().out())
                .containsIgnoringWhitespaces(
                        "geometric mean", "4 for 1 of the 2 kernels", "trees, whose", "local cells");
    }

    @ParameterizedTest
    @ValueSource(strings = {"numbers", "classes"})
    void theCoefficientsAreOnlyTheOtherKernels(String target) {
        assertThat(mercer("show", model(target), "--coefficients").succeeded().out())
                .containsIgnoringWhitespaces("leave out the trees", "for the kernel gaussian");
        assertThat((List<?>) mercer("show", model(target), "--coefficients", "--json")
                        .json("expansions"))
                .hasSize(1);
    }

    @Test
    void noBoundOverAClassIsClaimed() {
        Run json = mercer("show", model("numbers"), "--theory", "--json");
        assertThat((List<?>) json.json("theory", "bounds")).isEmpty();
        assertThat((String) json.json("theory", "omitted"))
                .contains("boosted trees", "--method ridge")
                .doesNotContain("cells");
    }

    @Test
    void theReportNamesTheTrees(@TempDir Path folder) {
        mercer("report", model("numbers"), "--out", folder.resolve("report.html"))
                .succeeded();

        assertThat(folder.resolve("report.html")).content().contains("3 boosted", "has boosted trees");
    }
}
