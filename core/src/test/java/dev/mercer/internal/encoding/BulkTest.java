package dev.mercer.internal.encoding;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BulkTest {
    private final Random random = new Random(1);

    private static double[] wild(double[] values) {
        return Bulk.of(values, 5).stream()
                .flatMapToDouble(bulk -> Arrays.stream(values).filter(bulk.fence(0)::excludes))
                .toArray();
    }

    private static double[] with(int rows, DoubleSupplier law, double... planted) {
        return DoubleStream.concat(
                        DoubleStream.of(planted), DoubleStream.generate(law).limit(rows))
                .toArray();
    }

    private static double[] times(int count, double value) {
        return DoubleStream.generate(() -> value).limit(count).toArray();
    }

    @ParameterizedTest
    @ValueSource(ints = {40, 1000, 50_000})
    void findsExactlyThePlantedValues(int rows) {
        double[][] plants = {
            {},
            {-3.4028235e38},
            {1e12, -9999},
            {700, 1234, 1900},
            {Double.MAX_VALUE, -Double.MAX_VALUE},
            times(rows / 4, -32_768),
            times(2 * rows, 999_999)
        };
        for (double[] planted : plants) {
            assertThat(wild(with(rows, () -> 10 + random.nextGaussian(), planted)))
                    .isEqualTo(planted);
        }
    }

    @Test
    void aCodeIsWildWhereItStandsApart() {
        assertThat(wild(with(500, () -> random.nextInt(2), -9999))).containsExactly(-9999);
        assertThat(wild(with(500, () -> random.nextDouble(1e5), -999))).containsExactly(-999);
        assertThat(wild(with(500, () -> random.nextInt(400), times(20, 999)))).hasSize(20);
        assertThat(wild(with(500, () -> random.nextInt(990), times(20, 999)))).isEmpty();
    }

    @Test
    void designsAndMixturesAreNotWild() {
        assertThat(wild(with(500, () -> Math.pow(10, random.nextInt(5))))).isEmpty();
        assertThat(wild(with(500, () -> 0, 1, 1))).isEmpty();
        assertThat(wild(with(500, () -> random.nextGaussian() + (random.nextInt(10) == 0 ? 1000 : 0))))
                .isEmpty();
    }

    /** The rule allows one sample in 400, and more for estimating the tail. */
    @Test
    void heavyTailsKeepTheirLargestValues() {
        DoubleSupplier[] laws = {
            () -> Math.exp(2 * random.nextGaussian()),
            () -> Math.pow(random.nextDouble(), -1 / 1.5),
            () -> random.nextInt(10) > 0 ? 0 : Math.exp(1.5 * random.nextGaussian())
        };
        for (DoubleSupplier law : laws) {
            assertThat(IntStream.range(0, 300)
                            .filter(run -> wild(with(1000, law)).length > 0)
                            .count())
                    .isLessThanOrEqualTo(6);
        }
    }
}
