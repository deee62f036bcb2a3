package dev.mercer.internal.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.model.Mercer;
import dev.mercer.model.Method;
import dev.mercer.model.Predictions;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DigitsTest {
    /** Least squares on y = offset + size · (x + noise · ε), for x from 10 to 20. */
    private static Predictions line(double offset, double size, double noise) {
        Random random = new Random(1);
        double[][] x = random.doubles(200, 10, 20)
                .mapToObj(value -> new double[] {value})
                .toArray(double[][]::new);
        double[] y = IntStream.range(0, x.length)
                .mapToDouble(row -> offset + size * (x[row][0] + noise * random.nextGaussian()))
                .toArray();
        return Mercer.trainer().method(Method.LINEAR).fit(x, y).predict(x);
    }

    private static List<String[]> written(Predictions predictions) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        PredictionsWriter writer = new PredictionsWriter(out, false, List.of());
        writer.write(predictions, List.of());
        writer.flush();
        return out.toString(UTF_8)
                .lines()
                .skip(1)
                .map(row -> row.split(",", -1))
                .toList();
    }

    @ParameterizedTest
    @CsvSource({
        "0, 1, 9",
        "0, -1, 9",
        "0, 1e-12, 9",
        "0, 1e-40, 9",
        "0, 1e9, 9",
        "1000000, 1, 14",
        "1700000000.25, 1, 17"
    })
    void digitsFollowTheErrorAndIntervalsOnlyWiden(double offset, double size, int mostDigits) {
        Predictions exact = line(offset, size, 1);
        List<String[]> rows = written(exact);
        double step = 1.01e-7 * Math.abs(size);
        for (int row = 0; row < exact.rows(); row++) {
            String[] cells = rows.get(row);
            assertThat(Double.parseDouble(cells[0])).isCloseTo(exact.value(row), within(step / 2));
            assertThat(Double.parseDouble(cells[1])).isBetween(exact.lower(row) - step, exact.lower(row));
            assertThat(Double.parseDouble(cells[2])).isBetween(exact.upper(row), exact.upper(row) + step);
            assertThat(cells)
                    .allMatch(cell -> new BigDecimal(cell).stripTrailingZeros().precision() <= mostDigits);
        }
    }

    @Test
    void anExactFitKeepsEveryDigit() {
        Predictions exact = line(1, 3, 0);
        assertThat(written(exact).stream()
                        .mapToDouble(cells -> Double.parseDouble(cells[0]))
                        .toArray())
                .isEqualTo(exact.values());
    }

    @ParameterizedTest
    @CsvSource({
        "0.123456789012, 0.12345679",
        "0.876543210988, 0.87654321",
        "1.23456789012e-30, 1.2345679e-30",
        "0.999987654321098, 0.999987654321",
        "0.999999999999987, 0.999999999999987",
        "0, 0",
        "1, 1"
    })
    void probabilitiesNearEitherEndStayApart(double probability, double expected) {
        assertThat(Digits.probability(probability)).isEqualTo(expected);
    }
}
