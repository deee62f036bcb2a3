package dev.mercer.cli.report;

import static dev.mercer.cli.Run.mercer;
import static dev.mercer.cli.report.Samples.MARKUP;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The pages as Chromium shows them. With -Dbrowser, which .ci/run gives, a missing browser is a failure. */
@EnabledIfSystemProperty(
        named = "browser",
        matches = ".*",
        disabledReason = "give -Dbrowser to open the pages in Chromium")
class BrowserTest {
    private static final int DESKTOP = 1280;
    private static final int PHONE = 360;
    private static final String SPECTRUM = "The kernel's spectrum";
    private static final String TRADE_OFF = "Sample error against approximation error";

    /** The charts that lack axis figures, or a visible mark in a colour of the palette. */
    private static final String UNDRAWN = """
            [...document.querySelectorAll('.chart')].filter(chart =>
              chart.querySelectorAll('svg text').length < 4
              || /NaN|undefined/.test(chart.innerHTML)
              || ![...chart.querySelectorAll('path')].some(mark =>
                /#2463b4|36, ?99, ?180/.test(mark.getAttribute('fill') + mark.getAttribute('stroke')) && mark.getBoundingClientRect().width > 2)
            ).length""";

    private static Browser browser;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        browser = new Browser();
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.close();
        }
    }

    @Test
    void regression() {
        assertClean(Samples.report(folder, Samples.CONCRETE, "--target", "strength_mpa", "--effort", "quick"));

        assertThat(charts())
                .hasSize(10)
                .startsWith("Predicted against actual", "Residuals")
                .contains("cement", SPECTRUM, TRADE_OFF);
        assertThat(browser.number("document.querySelector('.claims dl').getBoundingClientRect().bottom"))
                .as("the guarantee is on a phone's first screen")
                .isLessThan(740);
    }

    @Test
    void aRareClass() throws IOException {
        Path table = Samples.table(folder.resolve("loans.csv"), "debt,age,default", 2000, random -> {
            double debt = random.nextGaussian();
            return debt + "," + random.nextGaussian() + "," + (debt + random.nextGaussian() > 2);
        });
        assertClean(Samples.report(folder, table, "--target", "default", "--recall", "0.8", "--effort", "quick"));
        assertThat(charts())
                .startsWith("Gains", "Precision and recall", "ROC curve", "Calibration", "Confusion matrix");
        assertThat(browser.texts(".headline").get(0)).startsWith("It sorts rows by their chance of 'true'");
        assertThat(browser.all("section:last-of-type > details:not([open])"))
                .as("the papers' bounds")
                .hasSize(1);
    }

    @Test
    void manyClasses() throws IOException {
        Path table = Samples.table(folder.resolve("grid.csv"), "x,y,cell", 800, random -> {
            int cell = random.nextInt(36);
            return (cell % 6 + random.nextGaussian() / 4) + "," + (Math.floorDiv(cell, 6) + random.nextGaussian() / 4)
                    + ",cell " + cell;
        });
        assertClean(Samples.report(folder, table, "--target", "cell", "--kernel", "gaussian"));

        assertThat(charts())
                .containsExactlyInAnyOrder("Confusion matrix", "Calibration", "x", "y", SPECTRUM, TRADE_OFF);
        assertThat(browser.texts("svg text")).contains("(others)");
    }

    @Test
    void oneColumnOfDates() throws IOException {
        Path table = Samples.table(folder.resolve("days.csv"), "day,level", 300, random -> {
            int day = random.nextInt(2000);
            return LocalDate.of(2020, 1, 1).plusDays(day) + "," + (Math.sin(day / 150.0) + random.nextGaussian() / 5);
        });
        assertClean(Samples.report(folder, table, "--target", "level", "--independent", "--effort", "quick"));

        assertThat(charts())
                .containsExactly("The fitted curve", "Predicted against actual", "Residuals", SPECTRUM, TRADE_OFF);
        assertThat(browser.all(".chart path[fill-opacity='0.17']"))
                .as("the band")
                .hasSize(1);
        assertThat(browser.texts("svg text")).contains("2024");
    }

    @Test
    void markupInNamesAndLabelsStaysText() throws IOException {
        Path table = Samples.withMarkup(folder);
        assertClean(Samples.report(folder, table, "--target", "kind", "--kernel", "gaussian"));

        assertThat(browser.texts(".bars > span")).contains(MARKUP, "{{size}} & <b>");
        assertThat(charts()).contains(MARKUP);
        assertThat(browser.texts("td")).contains(MARKUP, "{a|plain}");
        assertThat(browser.texts("svg text")).contains("__proto__", "<!--", "{a|plain}");
        browser.pointAt(browser.all(".chart path[fill*='36']").get(0));
        assertThat(browser.texts(".chart > div + div"))
                .anyMatch(tooltip -> tooltip.contains(MARKUP + " predicted as " + MARKUP));
        assertThat(browser.all("img, b")).isEmpty();

        assertClean(Samples.report(folder, table, "--target", MARKUP, "--kernel", "gaussian"));
        assertThat(browser.texts("h1")).containsExactly("Predicting " + MARKUP);

        Path audit = folder.resolve("audit.html");
        mercer("certify", folder.resolve("model.mercer"), table, "--report", audit)
                .succeeded();
        assertClean(audit);
        assertThat(browser.texts("td")).contains(MARKUP);
    }

    @Test
    void aPageThatLoadsAnythingIsNoticed() throws IOException {
        Path page = Files.writeString(folder.resolve("bad.html"), "<img src=absent.png><div class=chart></div>");

        assertThat(browser.open(page, DESKTOP)).hasSize(2);
        assertThat(browser.console()).isNotEmpty();
        assertThat(browser.number(UNDRAWN)).isOne();
    }

    /** Leaves the page open at a phone's width. */
    private static void assertClean(Path page) {
        for (int width : new int[] {DESKTOP, PHONE}) {
            assertThat(browser.open(page, width)).containsExactly(page.toUri().toString());
            assertThat(browser.console()).isEmpty();
            assertThat(browser.number("Object.keys(Object.prototype).length")).isZero();
            assertThat(browser.number(UNDRAWN)).as("charts not drawn").isZero();
            assertThat(browser.number("document.documentElement.scrollWidth")).isLessThanOrEqualTo(width);
            assertThat(browser.all("img, b")).isEmpty();
        }
    }

    private static List<String> charts() {
        return browser.texts("figure:has(.chart) > h3");
    }
}
