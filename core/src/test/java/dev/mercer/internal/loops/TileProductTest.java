package dev.mercer.internal.loops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.numeric.Matrix;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class TileProductTest {
    @Test
    void vectorAndScalarLoopsMatchTheMatrixProduct() {
        SplittableRandom random = new SplittableRandom(8);
        int width = 40;
        int stride = 3 * Loops.doubles().lanes();
        Matrix tile = new Matrix(
                Loops.GROUP, width, random.doubles((long) Loops.GROUP * width).toArray());
        Matrix coefficients =
                new Matrix(50, stride, random.doubles(50L * stride).toArray());
        for (int count : new int[] {0, 1, 33}) {
            Matrix expected =
                    Matrices.product(Matrices.columns(tile, 5, 5 + count), Matrices.rows(coefficients, 2, 2 + count));
            for (Loops<double[]> loops : List.of(Loops.doubles(), new DoubleLoops())) {
                double[] sums = random.doubles((long) Loops.GROUP * stride).toArray();
                loops.multiply(tile.data(), width, 5, 5 + count, coefficients.data(), 2 * stride, stride, sums);
                assertThat(sums).containsExactly(expected.data(), within(1e-13));
            }
        }
    }
}
