package dev.mercer.cli.print;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrintingTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            4.1249    | 4.12    | 4.13    | 4.12
            4.1       | 4.1     | 4.1     | 4.1
            -123456   | -123,000 | -123,000 | -124,000
            999.9     | 1,000   | 1,000   | 999
            0         | 0       | 0       | 0
            1.2345e-7 | 1.23e-7 | 1.24e-7 | 1.23e-7
            1e300     | 1e300   | 1e300   | 1e300
            """)
    void roundsABoundAwayFromItsClaim(double value, String nearest, String atMost, String atLeast) {
        assertThat(Figures.of(value)).isEqualTo(nearest);
        assertThat(Figures.atMost(value)).isEqualTo(atMost);
        assertThat(Figures.atLeast(value)).isEqualTo(atLeast);
    }

    @Test
    void neverRoundsAShareToCertainty() {
        assertThat(Figures.level(0.99999)).isEqualTo("99.999%");
        assertThat(Figures.percentAtLeast(0.99999)).isEqualTo("99.9%");
        assertThat(Figures.percentAtMost(0.07)).isEqualTo("7%");
    }

    @Test
    void writesWhatJsonCannotHoldAsNull() {
        Json json = new Json().put("a", Double.NaN).put("b", new double[] {1, Double.POSITIVE_INFINITY});

        assertThat(json).hasToString("{\"a\":null,\"b\":[1.0,null]}");
    }

    @Test
    void drawsTheTimeLeftAndClearsTheBarForAMessage() {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        AtomicLong nanos = new AtomicLong();
        ProgressBar bar = new ProgressBar(new PrintStream(err, true, UTF_8), true, nanos::get);

        bar.update("Solving", 0);
        nanos.set(10_000_000_000L);
        bar.update("Solving", 0.25);
        bar.announce("Done.");

        String drawn = "Solving [=====               ] 25%, 30 s left";
        assertThat(err.toString(UTF_8)).isEqualTo("\r" + drawn + "\r" + " ".repeat(drawn.length()) + "\rDone.\n");
    }
}
