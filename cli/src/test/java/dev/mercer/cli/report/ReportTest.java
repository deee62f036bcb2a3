package dev.mercer.cli.report;

import static dev.mercer.cli.Run.mercer;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.certificate.Basis;
import dev.mercer.certificate.Certificate;
import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Measure;
import dev.mercer.model.Assessment;
import dev.mercer.model.Model;
import dev.mercer.model.Task;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What the pages say. {@link BrowserTest} checks how they show. */
class ReportTest {
    @TempDir
    Path folder;

    @Test
    void theFirstScreenRoundsEveryClaimAgainstItself() {
        Certificate certificate = new Certificate.Guarantee(
                new Measure.ErrorRate(),
                0.02004,
                0.04301,
                new Delta(0.01),
                500,
                false,
                Optional.empty(),
                Basis.HOLDOUT);
        Assessment.CoverageClaim coverage = new Assessment.CoverageClaim(true, 0.91299, 0.99, false, 0.95, 1.2);
        Verdict verdict =
                Verdict.of(Task.CLASSIFICATION, assessment(certificate, 500, 0.02004, 0.5, coverage), "500 rows");

        assertThat(verdict.headline()).contains("right for 97.9%", "right for 50%");
        assertThat(verdict.tiles().get(1)).isEqualTo(new Verdict.Tile("Guaranteed error rate", "≤ 4.31%", "99% sure"));
        assertThat(verdict.tiles().get(2).remark()).contains("at least 91.2%");
        assertThat(verdict.smallPrint()).contains("false at most 1% of the time");
    }

    @Test
    void anRmseIsCalledOneAndACappedBoundStandsBesideTheCappedFigure() {
        Certificate certificate = new Certificate.Guarantee(
                new Measure.CappedRmse(10),
                3,
                3.5,
                Delta.DEFAULT,
                50,
                true,
                Optional.of(new Certificate.Share(0.02, 0.1)),
                Basis.HOLDOUT);
        Assessment.CoverageClaim coverage = new Assessment.CoverageClaim(true, 0.9, 0.95, false, 0.96, 6);
        Verdict verdict = Verdict.of(Task.REGRESSION, assessment(certificate, 200, 4, 16, coverage), "200 rows");

        assertThat(verdict.headline())
                .contains("(RMSE) is 4", "each group counting equally", "75% less than the 16")
                .doesNotContain("typical", "off by");
        assertThat(verdict.tiles().get(1).label()).isEqualTo("Guaranteed capped RMSE");
        assertThat(verdict.tiles().get(1).remark()).contains("more than 10", "it was 3 here");
    }

    @Test
    void rowsThatSetTheIntervalsOrProbabilitiesAreNoEvidenceForThem() throws IOException {
        Path numbers = Samples.report(folder, Samples.CONCRETE, "--target", "strength_mpa", "--method", "linear");
        assertThat(words(numbers)).contains("that they do is no evidence").doesNotContain("held the truth");

        Path table = Samples.withMarkup(folder);
        assertThat(words(Samples.report(folder, table, "--target", "kind", "--method", "linear", "--holdout", "0")))
                .contains("agreement here is no evidence");
        assertThat(words(Samples.report(folder, table, "--target", "kind", "--method", "linear")))
                .doesNotContain("no evidence");
    }

    @Test
    void anAuditOpensWithWhatItsRowsRefute() throws IOException {
        Path calm = Samples.table(
                folder.resolve("calm.csv"), "x,y", 300, random -> random.nextDouble() + "," + random.nextGaussian());
        Path wild = Samples.table(
                folder.resolve("wild.csv"),
                "x,y",
                200,
                random -> random.nextDouble() + "," + 5 * random.nextGaussian());
        Samples.report(folder, calm, "--target", "y", "--method", "linear");
        Path page = folder.resolve("audit.html");
        mercer("certify", folder.resolve("model.mercer"), wild, "--report", page)
                .succeeded();

        assertThat(words(page)).containsSubsequence("refute", "Its root mean square error");
    }

    @Test
    void aSavedModelGivesTheSamePageAsItsFit() throws IOException {
        Path page = Samples.report(folder, Samples.CONCRETE, "--target", "strength_mpa", "--kernel", "matern32");
        Path again = folder.resolve("again.html");
        mercer("report", folder.resolve("model.mercer"), "--out", again).succeeded();

        assertThat(words(again)).isEqualTo(words(page));
        assertThat(words(page))
                .contains("What is guaranteed", "Certified, 95% sure", "Which columns matter", "The papers' bounds")
                .doesNotContain("NaN", "null");
    }

    @Test
    void aTargetNamedLikeMarkupAndLikeItsOwnCellsIsEscaped() throws IOException {
        Path page =
                Samples.report(folder, Samples.withMarkup(folder), "--target", Samples.MARKUP, "--kernel", "gaussian");

        assertThat(words(page))
                .contains("Predicting &lt;/script&gt;&lt;img src=x onerror=alert(1)&gt; Learned from 240 rows");
        assertThat(Files.readString(page)).doesNotContain("<img src=x").containsOnlyOnce("</script>");
    }

    @Test
    void anEstimateIsNeverCalledAGuarantee() throws IOException {
        Path page = Samples.report(
                folder, Samples.CONCRETE, "--target", "strength_mpa", "--method", "linear", "--holdout", "0");

        assertThat(words(page))
                .contains("No guarantee", "no rows were held out", "the figures here are estimates", "Coefficient")
                .doesNotContain("Certified", "≤", "held-out row,");
    }

    @Test
    void aConstantTargetAndATinyTableStillGetAPage() throws IOException {
        Path constant = Samples.table(folder.resolve("constant.csv"), "x,y", 40, random -> random.nextDouble() + ",3");
        assertThat(words(Samples.report(folder, constant, "--target", "y")))
                .contains("(RMSE) is 0.")
                .doesNotContain("NaN");

        Path tiny = Samples.table(
                folder.resolve("tiny.csv"), "x,y", 6, random -> random.nextDouble() + "," + random.nextDouble());
        assertThat(words(Samples.report(folder, tiny, "--target", "y")))
                .contains("unbounded")
                .doesNotContain("infinity", "NaN");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void theCommandOnThePageRepeatsTheFitThroughAShell() throws Exception {
        Path table = Samples.table(folder.resolve("it's $here.csv"), "a b,`c`,-y", 120, random -> {
            double a = random.nextGaussian();
            return a + "," + random.nextInt(9) + "," + (a * a + random.nextGaussian() / 9);
        });
        Path page =
                Samples.report(folder, table, "--target=-y", "--drop", "`c`", "--kernel", "gaussian", "--seed", "7");
        String html = Files.readString(page);
        String command = unescaped(html.substring(html.indexOf("<pre>") + "<pre>".length(), html.indexOf("</pre>")));

        List<Object> words = new ArrayList<>(output("sh", "-c", "mercer() { printf '%s\\n' \"$@\"; }; " + command)
                .lines()
                .toList());
        words.addAll(List.of("--out", folder.resolve("again.mercer")));
        mercer(words.toArray()).succeeded();
        assertThat(Model.load(folder.resolve("again.mercer")).provenance())
                .isEqualTo(Model.load(folder.resolve("model.mercer")).provenance());
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void anAuditHasItsDateTheDigestsAndTheRowsLeftOut() throws Exception {
        Path old = Samples.table(
                folder.resolve("old.csv"), "x,y", 100, random -> random.nextDouble() + "," + random.nextDouble());
        Path fresh = Samples.table(
                folder.resolve("new.csv"), "x,y", 80, random -> random.nextDouble() + "," + random.nextDouble());
        List<String> lines = Files.readAllLines(fresh);
        lines.add(1, "0.5,");
        lines.addAll(3, Files.readAllLines(old).subList(1, 4));
        Files.write(fresh, lines);
        Path model = folder.resolve("model.mercer");
        mercer("fit", old, "--target", "y", "--holdout", "0", "--kernel", "gaussian", "--out", model)
                .succeeded();

        LocalDate before = LocalDate.now(ZoneOffset.UTC);
        Path audit = folder.resolve("audit.html");
        mercer("certify", model, fresh, "--report", audit).succeeded();

        assertThat(words(audit))
                .containsAnyOf(before.toString(), LocalDate.now(ZoneOffset.UTC).toString())
                .contains(output("sha256sum", model.toString()).substring(0, 64))
                .contains(output("sha256sum", fresh.toString()).substring(0, 64))
                .contains(
                        "Read 84 rows",
                        "no target 1 row: 2 ",
                        "Left out: seen in training 3 rows: 4–6 ",
                        "Scored 80 rows")
                .contains("Assumptions", "independent draws", "Certified, 95% sure");
    }

    @Test
    void aPageNeverReplacesAnInputAndIsCheckedBeforeTheFit() throws IOException {
        Path table = Files.copy(Samples.CONCRETE, folder.resolve("concrete.csv"));
        Path model = folder.resolve("model.mercer");

        assertThat(mercer("fit", table, "--target", "age", "--out", model, "--report", table)
                        .refusal())
                .contains("would overwrite");
        assertThat(mercer("certify", model, table, "--report", table).refusal()).contains("would overwrite");
        assertThat(mercer("report", table, "--out", table).refusal()).contains("would overwrite");
        assertThat(table).hasSameBinaryContentAs(Samples.CONCRETE);
        assertThat(model).doesNotExist();
    }

    /** The text of the page, without its tags. */
    private static String words(Path page) throws IOException {
        String html = Files.readString(page);
        String main = html.substring(html.indexOf("<main>"), html.indexOf("</main>"));
        return unescaped(main.replaceAll("<[^>]*>", " ").replaceAll("\\s+", " "));
    }

    private static String unescaped(String html) {
        return html.replace("&#39;", "'").replace("&#x60;", "`").replace("&#x3D;", "=");
    }

    private String output(String... command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command).directory(folder.toFile()).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).isZero();
        return output;
    }

    private static Assessment assessment(
            Certificate certificate, int rows, double error, double baseline, Assessment.CoverageClaim coverage) {
        return new Assessment(
                certificate,
                rows,
                error,
                baseline,
                coverage,
                List.of(),
                0,
                List.of(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty());
    }
}
