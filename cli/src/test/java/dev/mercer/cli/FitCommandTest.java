package dev.mercer.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.cli.command.FitCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code fit}, and what {@code show} and {@code certify} then say of its model. */
class FitCommandTest {
    @TempDir
    Path folder;

    private Path table;
    private Path model;

    @BeforeEach
    void writeTable() throws IOException {
        table = Examples.line(folder.resolve("line.csv"), 300, 1);
        model = folder.resolve("model");
    }

    @Test
    void certifiesTheExample() {
        Run fit =
                Examples.fit(Examples.CONCRETE, "strength_mpa", model, "--json").succeeded();

        assertThat(fit.out()).hasLineCount(1);
        assertThat(fit.json("task")).isEqualTo("regression");
        assertThat(fit.json("method")).isEqualTo("ridge");
        assertThat(fit.json("backend")).isEqualTo("simd");
        // A fifth of the rows, and some whole records: the table has many mixes twice.
        assertThat(fit.number("rows", "heldOut")).isBetween(206.0, 260.0);
        assertThat(fit.number("rows", "training") + fit.number("rows", "heldOut"))
                .isEqualTo(1030);
        assertThat(fit.json("certificate", "kind")).isEqualTo("guarantee");
        assertThat(fit.json("certificate", "metric")).isEqualTo("cappedRmse");
        assertThat(fit.json("certificate", "confidence")).isEqualTo(0.95);
        assertThat(fit.number("certificate", "bound"))
                .isBetween(fit.number("certificate", "observed"), fit.number("certificate", "cap"));
        assertThat(fit.json("notes")).isInstanceOf(List.class);
        assertThat(Run.mercer("show", model, "--json").json("certificate")).isEqualTo(fit.json("certificate"));
    }

    @Test
    void speaksPlainly() {
        Run fit = Examples.fit(table, "y", model, "--confidence", 0.99, "--coverage", 0.8)
                .succeeded();

        assertThat(fit.out())
                .startsWith("Predicting y (regression) from 2 columns: 240 rows to train, 60 held out.\n")
                .contains(
                        "Held-out RMSE", "Certified, 99% sure      on new rows like these", "at least 80% of new rows")
                .contains("Matters most             x\n", "Saved " + model);
        assertThat(fit.err()).contains("Note: ", "'id'").doesNotContain("\r");
        assertThat(Run.mercer("show", model).out()).contains("gaussian", "contains training rows");
    }

    @Test
    void callsNothingGuaranteedWithoutHeldOutRows() {
        Run fit = Examples.fit(table, "y", model, "--holdout", 0, "--json").succeeded();

        assertThat(fit.json("certificate", "kind")).isEqualTo("estimate");
        assertThat(fit.json("certificate", "bound")).isNull();
        assertThat(Run.mercer("show", model).out())
                .contains("No guarantee")
                .doesNotContain("sure", "at least", "at most");
    }

    @Test
    void showsEachClassWhenTheyAreUnbalanced() throws IOException {
        Path classes = Examples.classes(folder.resolve("classes.csv"), "well", "ill");

        assertThat(Examples.fit(classes, "kind", model).succeeded().out())
                .contains("(classification)", "guessing the commonest class", "Error in each class", "ill: 0% of");
    }

    @Test
    void savesHeldOutRowsThatRepeatTheCertificate() {
        Path heldOut = folder.resolve("held-out.csv");
        Run fit = Examples.fit(table, "y", model, "--save-held-out", heldOut, "--json")
                .succeeded();
        Run certify = Run.mercer("certify", model, heldOut, "--json").succeeded();

        assertThat(certify.json("rows", "heldOut")).isEqualTo(60);
        assertThat(certify.number("certificate", "bound")).isCloseTo(fit.number("certificate", "bound"), within(1e-12));
    }

    @Test
    void certifiesOnFreshRowsOnly() throws IOException {
        Path fresh = Examples.line(folder.resolve("fresh.csv"), 500, 2);
        Examples.fit(table, "y", model, "--holdout", 0).succeeded();

        Run certify = Run.mercer("certify", model, fresh, "--cap", 1, "--confidence", 0.9, "--json");
        assertThat(certify.json("certificate", "cap")).isEqualTo(1.0);
        assertThat(certify.json("certificate", "confidence")).isEqualTo(0.9);
        assertThat(certify.number("certificate", "bound"))
                .as("the noise is 0.1")
                .isBetween(0.1, 0.2);
        Run reused = Run.mercer("certify", model, table, "--json");
        assertThat(reused.json("certificate", "kind")).isEqualTo("estimate");
        assertThat(reused.json("rows", "seenInTraining")).isEqualTo(300);
    }

    @Test
    void holdsOutATestFile() throws IOException {
        Path test = Examples.line(folder.resolve("test.csv"), 100, 2);

        assertThat(Examples.fit(table, "y", model, "--test", test, "--json")
                        .succeeded()
                        .json("rows"))
                .isEqualTo(Map.of("training", 300, "heldOut", 100));
    }

    @Test
    void retrainsLikeAnOldModelWithoutBeingToldTheTarget() throws IOException {
        Examples.fit(table, "y", model).succeeded();
        Path newer = Examples.line(folder.resolve("newer.csv"), 200, 2);
        Path test = Examples.line(folder.resolve("test.csv"), 50, 3);

        Run fit = Run.mercer("fit", newer, "--like", model, "--test", test, "--out", folder.resolve("next"), "--json");

        assertThat(fit.succeeded().json("target")).isEqualTo("y");
        assertThat(fit.json("rows")).isEqualTo(Map.of("training", 200, "heldOut", 50));
    }

    @Test
    void recordsTheOptionsThatShapedTheTable() {
        Run fit = Examples.fit(table, "y", model, "--drop", "id,noise", "--missing", "-999", "--json")
                .succeeded();

        assertThat(fit.json("inputs")).isEqualTo(List.of(Map.of("name", "x", "type", "number")));
        assertThat(fit.json("provenance", "settings", "drop")).isEqualTo("id,noise");
        assertThat(fit.json("provenance", "settings", "missing")).isEqualTo("-999");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            --target yy                      | did you mean 'y'?
            --target y --holdot 0.1          | did you mean '--holdout'?
            --target y --holdout half        | --holdout must be a number, got 'half'
            --target y --holdout 2           | --holdout
            --target y --centres 1.5         | --centres must be a whole number
            --target y --method forest       | one of auto, ridge, nystrom, svm, linear
            --target y --kernel gauss        | choose from gaussian
            --target y --memory 2000         | such as 2g
            --target y --memory 100m         | --memory must be more than
            --target y --threads 0           | --threads must be at least 1
            --target y --range 5             | --range must be two numbers
            --target y --encoding klingon    | --encoding
            --target y --separator ab        | --separator must be one character
            --target y --gamma 1 --length-scale 1 | give one of them
            --target y --seed 1 --seed 2     | --seed is given twice
            --target y extra.csv             | did not expect 'extra.csv'
            --target                         | needs --target COLUMN
            --seed 1                         | --target
            """)
    void refusesBadOptionsInOneLineAndKeepsTheOldModel(String options, String message) throws IOException {
        Files.writeString(model, "old");
        List<Object> words = new ArrayList<>(List.of("fit", table, "--out", model));
        words.addAll(List.of(options.split(" ", -1)));

        assertThat(Run.mercer(words.toArray()).refusal()).contains(message);
        assertThat(model).hasContent("old");
    }

    @Test
    void namesAMissingFile() {
        Path missing = folder.resolve("missing.csv");

        assertThat(Examples.fit(missing, "y", model).refusal()).contains("missing.csv");
        assertThat(Run.mercer("show", missing).refusal()).contains("missing.csv");
        assertThat(Examples.fit(table, "y", missing.resolve("model")).refusal()).contains("no folder");
    }

    @Test
    void neverOverwritesItsInputUnderAnyName() throws IOException {
        String before = Files.readString(table);
        Path link = Files.createLink(folder.resolve("link.csv"), table);

        for (Path same : List.of(table, link, folder.resolve(".").resolve("line.csv"))) {
            assertThat(Examples.fit(table, "y", same).refusal()).contains("own input");
            assertThat(Examples.fit(table, "y", model, "--save-held-out", same).refusal())
                    .contains("own input");
        }
        assertThat(Examples.fit(table, "y", model, "--save-held-out", model).refusal())
                .contains("already an output");
        assertThat(table).hasContent(before);
    }

    @ParameterizedTest
    @CsvSource({
        "data/sales.csv.gz, sales.mercer",
        "heart_scale, heart_scale.mercer",
        "v1.2.xlsx, v1.2.mercer",
        "sales.mercer, sales.mercer.mercer",
        "-, model.mercer"
    })
    void namesTheModelAfterTheTable(String tableName, String modelName) {
        assertThat(FitCommand.defaultName(Path.of(tableName))).isEqualTo(Path.of(modelName));
    }

    @ParameterizedTest
    @CsvSource({"de-DE", "tr-TR", "ar-EG"})
    void printsTheSameInEveryLocale(String tag) {
        String expected = everythingPrinted();
        Locale usual = Locale.getDefault();
        try {
            Locale.setDefault(Locale.forLanguageTag(tag));
            assertThat(everythingPrinted()).isEqualTo(expected);
        } finally {
            Locale.setDefault(usual);
        }
    }

    private String everythingPrinted() {
        Examples.fit(table, "y", model).succeeded();
        return Run.mercer("show", model).out()
                + Run.mercer("show", model, "--json").out()
                + Run.mercer("predict", model, table).out();
    }
}
