package dev.mercer.theory.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.internal.drawing.LineChart;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ExamplesTest {
    @TempDir
    Path folder;

    @Test
    void theTrueErrorsLieUnderTheirBounds() {
        LineChart chart = BiasAndVariance.chart();
        assertBelow(chart, "approximation error", "Theorem 1");
        assertBelow(chart, "sample error, mean of 5", "Theorem C*, 95% sure");
    }

    @Test
    void theLowerBoundLiesUnderEveryRouteAndIsDrawn() throws IOException {
        LineChart chart = EntropyRoutes.chart();
        for (String route : List.of("periodic-scaling", "periodic-direct", "series-scaling", "series-direct")) {
            assertBelow(chart, "lower bound", route);
        }
        Path picture = folder.resolve("routes.svg");
        EntropyRoutes.main(new String[] {picture.toString()});
        assertThat(Files.readString(picture))
                .startsWith("<svg")
                .doesNotContain("NaN")
                .containsPattern("(?s)(<polyline points='\\d.*){6}");
    }

    private static void assertBelow(LineChart chart, String lower, String upper) {
        double[] above = chart.curve(upper);
        for (int i = 0; i < above.length; i++) {
            assertThat(chart.curve(lower)[i]).as(upper).isPositive().isLessThan(above[i]);
        }
    }
}
