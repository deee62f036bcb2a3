package dev.mercer.cli;

import static dev.mercer.cli.Run.mercer;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the commands that look inside a model make of one that joins the folds of cross-validation. */
class FoldModelsTest {
    @TempDir
    Path folder;

    private Path fit(String option, String value) throws IOException {
        Path model = folder.resolve("folds.mercer");
        Path table = Examples.line(folder.resolve("line.csv"), 150, 1);
        mercer("fit", table, "--target", "y", "--out", model, "--certificate", "cross-validation", option, value)
                .succeeded();
        return model;
    }

    @Test
    void showListsTheCoefficientsOfEachFoldModel() throws IOException {
        Path model = fit("--kernel", "gaussian");
        assertThat(mercer("show", model, "--coefficients").succeeded().out())
                .containsSubsequence(
                        "3 fold models",
                        "Coefficient of each centre",
                        "Coefficient of each centre",
                        "Coefficient of each centre");
        Run json = mercer("show", model, "--coefficients", "--json").succeeded();
        assertThat(json.number("foldModels")).isEqualTo(3);
        assertThat((List<?>) json.json("expansions")).hasSize(3);
    }

    @Test
    void showSaysWhyLinearFoldModelsHaveNoOneSetOfCoefficients() throws IOException {
        assertThat(mercer("show", fit("--method", "linear"), "--coefficients")
                        .succeeded()
                        .out())
                .containsIgnoringWhitespaces("For one set of coefficients, fit with --certificate holdout.");
    }

    @Test
    void theReportDrawsTheirSpectra() throws IOException {
        Path page = folder.resolve("report.html");
        mercer("report", fit("--kernel", "gaussian"), "--out", page).succeeded();
        assertThat(page).content().contains("The largest eigenvalues of K/m", "100 of the rows");
    }

    @Test
    void thePapersBoundsSayWhyTheyAreSilent() throws IOException {
        assertThat(mercer("show", fit("--kernel", "gaussian"), "--theory")
                        .succeeded()
                        .out())
                .containsIgnoringWhitespaces("say nothing about this model", "it averages several fits");
    }

    @Test
    void bothExportsNameTheCertificateThatTheyNeed() throws IOException {
        Path model = fit("--method", "svm");
        for (String format : List.of("--onnx", "--libsvm")) {
            assertThat(mercer("export", model, format, folder.resolve("exported"))
                            .refusal())
                    .contains("several fold models", "--certificate holdout");
        }
    }
}
