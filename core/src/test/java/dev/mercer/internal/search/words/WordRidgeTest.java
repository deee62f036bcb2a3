package dev.mercer.internal.search.words;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Partition;
import dev.mercer.internal.sampling.Sampling;
import dev.mercer.internal.sampling.Splitter.Split;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.SparsePoints;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WordRidgeTest {
    private static final int ROWS = 120;

    /** scikit-learn 1.9.1: {@code Ridge(0.5, fit_intercept=False)} on the first four rows, with these weights. */
    @Test
    void solvesAsScikitLearnDoes() {
        double[][] rows = {{1, 0, 2}, {0, 3, 0}, {1, 1, 0}, {0, 2, 1}, {5, 5, 5}};
        WordRidge ridge = new WordRidge(
                SparsePoints.of(Points.of(rows)), 3, Matrix.ofColumn(1, -2, 0.5, 3, 99), new double[] {1, 2, 0.5, 1, 1
                });

        assertThat(ridge.solve(Indices.range(0, 4), 0.5, new Matrix(3, 1)).data())
                .containsExactly(
                        new double[] {-0.5080321285140562, -0.3449799196787149, 1.219277108433735}, within(1e-9));
    }

    private static int[] codes(IntUnaryOperator code) {
        return IntStream.range(0, ROWS).map(code).toArray();
    }

    private static void assertApart(TextFolds found, int[] codes) {
        assertThat(found.folds()).hasSize(5);
        for (Split fold : found.folds()) {
            assertThat(Indices.select(codes, fold.kept())).doesNotContain(Indices.select(codes, fold.heldOut()));
        }
    }

    @Test
    void foldsPartNeitherGroupsNorEqualTexts() {
        int[] groups = codes(row -> row / 3);
        int[] texts = codes(row -> row / 2);
        TextFolds found = TextFolds.of(Sampling.independent(ROWS).withGroups(groups), Partition.of(texts), 1);

        assertApart(found, groups);
        assertApart(found, texts);
    }

    @Test
    void aTextInEveryGroupLeavesTheGroupsToDecide() {
        int[] groups = codes(row -> row / 3);
        Partition texts = Partition.of(codes(row -> row % 3 == 0 ? 0 : row));
        TextFolds found = TextFolds.of(Sampling.independent(ROWS).withGroups(groups), texts, 1);

        assertApart(found, groups);
        assertThat(found.byText()).isFalse();
    }

    @Test
    void timedRowsAreScoredFromEarlierOnes() {
        double[] times = IntStream.range(0, ROWS).asDoubleStream().toArray();
        TextFolds found =
                TextFolds.of(Sampling.independent(ROWS).withTimes(times), Partition.of(codes(row -> row % 7)), 1);

        assertThat(found.folds())
                .hasSize(5)
                .allSatisfy(fold -> assertThat(fold.kept()).isEqualTo(Indices.range(0, fold.heldOut()[0])));
    }
}
