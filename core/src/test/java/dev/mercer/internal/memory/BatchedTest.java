package dev.mercer.internal.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BatchedTest {
    @Test
    void everyRowGetsItsOwnResultAndNoBatchIsLarge() {
        Matrix cells = new Matrix(1300, 1000, new Random(1).doubles(1_300_000).toArray());
        Points points = new DensePoints(cells, new int[1000]);
        List<Integer> sizes = new ArrayList<>();
        Matrix found = Batched.map(points, Workers.inline(), batch -> {
            sizes.add(batch.rows());
            return ((DensePoints) batch).values();
        });
        assertThat(found).isEqualTo(cells);
        assertThat(sizes).hasSize(3).allMatch(rows -> rows < 600);
    }
}
