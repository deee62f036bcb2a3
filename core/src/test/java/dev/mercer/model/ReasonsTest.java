package dev.mercer.model;

import static dev.mercer.model.Samples.FIXED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.internal.loops.Matrices;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.SparsePoints;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** With so few training rows the background is all of them, so exact Shapley values can be had from predictions alone. */
class ReasonsTest {
    private static final int TRAINING_ROWS = 30;

    private static double[][] cells(int rows, int columns, long seed) {
        Random random = new Random(seed);
        return Stream.generate(() -> random.doubles(columns, -1, 1).toArray())
                .limit(rows)
                .toArray(double[][]::new);
    }

    private static double[] byDefinition(Model model, double[][] background, double[] row) {
        int count = row.length;
        double[] worth = new double[1 << count];
        for (int coalition = 0; coalition < worth.length; coalition++) {
            double[][] mixed = Stream.of(background).map(double[]::clone).toArray(double[][]::new);
            for (int column : BitSet.valueOf(new long[] {coalition}).stream().toArray()) {
                Stream.of(mixed).forEach(cells -> cells[column] = row[column]);
            }
            worth[coalition] =
                    Arrays.stream(model.predict(mixed).values()).average().orElseThrow();
        }
        double[] values = new double[count];
        for (int coalition = 0; coalition < worth.length - 1; coalition++) {
            int size = Integer.bitCount(coalition);
            for (int column = 0; column < count; column++) {
                values[column] += factorial(size)
                        * factorial(count - size - 1)
                        / factorial(count)
                        * (worth[coalition | 1 << column] - worth[coalition]);
            }
        }
        return values;
    }

    private static double factorial(int n) {
        return n == 0 ? 1 : n * factorial(n - 1);
    }

    @ParameterizedTest
    @CsvSource({"1, 1e-12", "5, 1e-12", "8, 0.03"})
    void partsAreShapleyValues(int columns, double tolerance) {
        double[][] x = cells(TRAINING_ROWS, columns, 1);
        double[] y = Stream.of(x)
                .mapToDouble(row -> 2 * row[0] + 3 * row[0] * row[columns / 2] * row[columns - 1])
                .toArray();
        Model model = FIXED.lengthScale(3).fit(x, y);
        double[][] fresh = cells(3, columns, 2);
        Reasons reasons = model.explain(Table.of(fresh));
        for (int row = 0; row < fresh.length; row++) {
            assertThat(reasons.parts(row)).containsExactly(byDefinition(model, x, fresh[row]), within(tolerance));
            assertThat(reasons.baseline(row) + Arrays.stream(reasons.parts(row)).sum())
                    .isCloseTo(model.predict(fresh).value(row), within(1e-12));
        }
    }

    @Test
    void theFewBackgroundRowsStandForAll() {
        double[][] x = cells(1000, 40, 3);
        Model model = Mercer.trainer()
                .method(Method.LINEAR)
                .holdout(0)
                .fit(x, Stream.of(x).mapToDouble(row -> 5 * row[0] - row[1]).toArray());
        Reasons reasons = Samples.load(Samples.bytes(model)).explain(Table.of(x).select(new int[] {7}));
        assertThat(reasons.parts(0)[0]).isCloseTo(5 * x[7][0], within(0.2));
        assertThat(reasons.parts(0)[1]).isCloseTo(-x[7][1], within(0.2));
        assertThat(reasons.top(0, 2)).extracting(Reasons.Reason::column).containsExactlyInAnyOrder("x1", "x2");
    }

    @Test
    void ofTwoClassesTheRarersProbabilityIsExplainedAloneAsInABatch() {
        Model model = FIXED.fit(Samples.rare(600, 1));
        Table rows = Samples.rare(20, 2);
        Reasons reasons = model.explain(rows);
        assertThat(reasons.label(3)).hasValue("yes");
        assertThat(reasons.baseline(3)).isBetween(0.05, 0.11);
        assertThat(reasons.baseline(3) + Arrays.stream(reasons.parts(3)).sum())
                .isCloseTo(model.predict(rows).probability(3, 1), within(1e-12));
        assertThat(model.explain(rows.select(new int[] {3})).parts(0)).isEqualTo(reasons.parts(3));
    }

    @Test
    void aSparseRowIsExplainedByItsFeatures() {
        double[][] x = Stream.of(cells(TRAINING_ROWS, 400, 4))
                .map(row -> Matrices.map(row, cell -> cell > 0.96 ? cell : 0))
                .toArray(double[][]::new);
        Table sparse = Table.of(SparsePoints.of(Points.of(x)));
        Model model = FIXED.fit(sparse.with(NumberColumn.of(
                "y", Stream.of(x).mapToDouble(row -> Arrays.stream(row).sum()).toArray())));
        Reasons reasons = model.explain(sparse.select(new int[] {0}));
        assertThat(reasons.baseline(0) + Arrays.stream(reasons.parts(0)).sum())
                .isCloseTo(model.predict(sparse).value(0), within(1e-12));
        Reasons.Reason largest = reasons.top(0, 1).get(0);
        assertThat(Double.parseDouble(largest.value()))
                .isEqualTo(x[0][Integer.parseInt(largest.column().replace("feature ", "")) - 1]);
    }
}
