package dev.mercer.internal.loops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.internal.sampling.Indices;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The build runs this both with and without the vector module. */
class BackendTest {
    @Test
    void theBackendIsTheOneThatTheBuildAskedFor() {
        assertThat(Backend.name()).isEqualTo(System.getProperty("expected.backend", "simd"));
        assertThat(Loops.doubles().getClass().getName().contains("Simd")).isEqualTo(Backend.isSimd());
    }

    @Test
    void expIsAsAccurateAsItsArgumentOverItsWholeRange() {
        assertExp(Loops.doubles(), 299, 1e-15);
        assertExp(Loops.floats(), 39, 3e-7);
    }

    private static <A> void assertExp(Loops<A> loops, double reach, double tolerance) {
        int length = 4096;
        A x = loops.allocate(length);
        A out = loops.allocate(length);
        for (int i = 4; i < length; i++) {
            loops.set(x, i, reach * (2.0 * i / length - 1));
        }
        loops.set(x, 1, -1e30);
        loops.set(x, 2, 1e30);
        loops.set(x, 3, Double.NEGATIVE_INFINITY);
        loops.exp(x, 1, 0, out, length);
        assertThat(new double[] {loops.get(out, 0), loops.get(out, 1), loops.get(out, 2), loops.get(out, 3)})
                .containsExactly(1, 0, Double.POSITIVE_INFINITY, 0);
        for (int i = 4; i < length; i++) {
            assertThat(loops.get(out, i) / StrictMath.exp(loops.get(x, i)))
                    .isCloseTo(1, within(tolerance * (1 + Math.abs(loops.get(x, i)) / 3)));
        }
    }

    @ParameterizedTest
    @EnumSource(Term.class)
    void theChosenLoopsAgreeWithTheScalarOnesAroundTheLaneCount(Term term) {
        int strip = Loops.doubles().strip();
        for (int rows : new int[] {1, strip - 1, strip, strip + 1, 3 * strip + 2}) {
            for (int columns : new int[] {0, 1, 7}) {
                double[] cells = new SplittableRandom(rows)
                        .ints((long) rows * columns, -3, 4)
                        .asDoubleStream()
                        .toArray();
                assertThat(distancesAndSlopes(Loops.doubles(), term, cells, rows, columns))
                        .containsExactly(
                                distancesAndSlopes(new DoubleLoops(), term, cells, rows, columns), within(1e-12));
            }
        }
    }

    private static double[] distancesAndSlopes(
            Loops<double[]> loops, Term term, double[] cells, int rows, int columns) {
        double[] weights = new SplittableRandom(1).doubles(columns).toArray();
        Panel<double[]> panel = Panel.pack(loops, cells, columns, Indices.range(0, rows), weights);
        int width = loops.padded(rows);
        double[] tile = new double[Loops.GROUP * width];
        loops.distances(term).four(cells, new int[] {0, rows / 3, rows / 2, rows - 1}, panel, 0, width, tile);
        double[] factors = new double[width];
        System.arraycopy(new SplittableRandom(2).doubles(rows).toArray(), 0, factors, 0, rows);
        double[] sums = new double[columns * loops.lanes()];
        loops.distances(term).slopes(cells, rows / 2, panel, width, factors, sums);
        double[] found = new double[Loops.GROUP * rows + columns];
        for (int r = 0; r < Loops.GROUP; r++) {
            System.arraycopy(tile, r * width, found, r * rows, rows);
        }
        for (int c = 0; c < columns; c++) {
            found[Loops.GROUP * rows + c] = loops.total(sums, c * loops.lanes(), loops.lanes());
        }
        return found;
    }
}
