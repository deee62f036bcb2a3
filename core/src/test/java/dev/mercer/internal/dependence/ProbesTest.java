package dev.mercer.internal.dependence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.numeric.Workers;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProbesTest {
    @ParameterizedTest
    @CsvSource({"100, 1", "5001, 2", "20000, 7"})
    void findWhatMeasuringEveryRowFinds(int rows, int columns) {
        SplittableRandom random = new SplittableRandom(rows);
        float[] cells = new float[rows * columns];
        for (int cell = 0; cell < cells.length; cell++) {
            // A sorted column, a coarse one, and others with tails far past the outermost bins.
            cells[cell] = (float)
                    switch (cell % columns) {
                        case 0 -> 3.0 * cell / cells.length;
                        case 1 -> random.nextInt(5) / 8.0;
                        default -> Math.pow(random.nextGaussian(), 3);
                    };
        }
        Embedding points =
                new Embedding(rows, columns, cells, random.longs(rows, 0, 2).toArray());
        int[] probes = random.ints(96, 0, rows).toArray();

        double[][] nearest = Probes.nearest(points, probes, 30, new Workers(2));

        for (int i = 0; i < probes.length; i++) {
            int probe = probes[i];
            assertThat(nearest[i])
                    .isEqualTo(IntStream.range(0, rows)
                            .filter(row -> row != probe)
                            .mapToDouble(row -> Math.sqrt(points.squaredDistance(probe, row)))
                            .sorted()
                            .limit(30)
                            .toArray());
        }
    }
}
