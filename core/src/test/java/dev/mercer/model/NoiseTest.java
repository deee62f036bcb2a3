package dev.mercer.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.internal.kernel.Linear;
import dev.mercer.kernel.Gaussian;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.SparsePoints;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Where the columns say nothing of the target, no estimate may beat guessing, and intervals must still cover. */
class NoiseTest {
    private static final Trainer ALL_ROWS = Mercer.trainer().target("y").holdout(0);
    private static final Trainer LINEAR = ALL_ROWS.kernel(new Linear());
    private static final int FRESH_ROWS = 100;

    private enum Cells {
        NORMAL,
        SKEWED,
        SPARSE
    }

    private record Case(String name, Trainer trainer, int rows, int columns, Cells cells, int tables) {
        @Override
        public String toString() {
            return name;
        }
    }

    static Stream<Case> cases() {
        Trainer interpolating = LINEAR.lengthScale(1).lambda(0);
        Trainer narrow = ALL_ROWS.kernel(new Gaussian()).lengthScale(0.01).lambda(1e-3);
        return Stream.of(
                new Case("the default on wide rows", ALL_ROWS, 100, 2600, Cells.NORMAL, 1),
                new Case("the default on sparse rows", ALL_ROWS, 60, 1200, Cells.SPARSE, 3),
                new Case("a linear kernel", LINEAR, 30, 50, Cells.NORMAL, 12),
                new Case("with no penalty", interpolating, 30, 50, Cells.NORMAL, 12),
                new Case("on skewed columns", interpolating, 30, 50, Cells.SKEWED, 12),
                new Case("on ranks", LINEAR.scale(Scale.RANK), 30, 50, Cells.NORMAL, 12),
                new Case("on a few centres", LINEAR.centres(10), 40, 50, Cells.NORMAL, 8),
                new Case("in a ball", LINEAR.radius(1), 30, 50, Cells.SKEWED, 12),
                new Case("a kernel that predicts the mean", narrow, 200, 5, Cells.NORMAL, 3),
                new Case("least squares", ALL_ROWS.method(Method.LINEAR), 30, 50, Cells.NORMAL, 12),
                new Case("a support vector machine", LINEAR.method(Method.SVM), 40, 50, Cells.SKEWED, 8));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void aQuantityOfUnitVarianceIsEstimatedNoBetterAndCovered(Case given) {
        Random random = new Random(1);
        double estimate = 0;
        double covered = 0;
        for (int table = 0; table < given.tables; table++) {
            Model model = given.trainer.fit(quantities(given, given.rows, random));
            estimate += model.assessment().error() / given.tables;
            Table fresh = quantities(given, FRESH_ROWS, random);
            Predictions found = model.predict(fresh);
            double[] y = fresh.numbers("y").values();
            covered += IntStream.range(0, FRESH_ROWS)
                    .filter(row -> found.lower(row) <= y[row] && y[row] <= found.upper(row))
                    .count();
        }
        assertThat(estimate).isGreaterThan(0.85);
        assertThat(covered / FRESH_ROWS / given.tables).isGreaterThan(0.8);
    }

    /** Even classes are the hard case: without a row, its own class is the rarer. */
    @ParameterizedTest
    @MethodSource("cases")
    void evenClassesAreEstimatedAsACoinToss(Case given) {
        Random random = new Random(2);
        String[] labels =
                IntStream.range(0, given.rows).mapToObj(row -> "c" + row % 2).toArray(String[]::new);
        double estimate = 0;
        for (int table = 0; table < given.tables; table++) {
            Table rows = columns(given, given.rows, random).with(TextColumn.of("y", labels));
            estimate += given.trainer.fit(rows).assessment().error() / given.tables;
        }
        assertThat(estimate).isBetween(0.37, 0.65);
    }

    private static Table quantities(Case given, int rows, Random random) {
        double[] y = IntStream.range(0, rows)
                .mapToDouble(row -> random.nextGaussian())
                .toArray();
        return columns(given, rows, random).with(NumberColumn.of("y", y));
    }

    private static Table columns(Case given, int rows, Random random) {
        double[][] cells = new double[rows][given.columns];
        for (double[] row : cells) {
            for (int column = 0; column < row.length; column++) {
                row[column] = switch (given.cells) {
                    case NORMAL -> random.nextGaussian();
                    case SKEWED -> Math.exp(2 * random.nextGaussian());
                    case SPARSE -> random.nextInt(20) == 0 ? 1 : 0;
                };
            }
        }
        return given.cells == Cells.SPARSE
                ? Table.of(SparsePoints.of(Points.of(cells)))
                : Table.of(
                        IntStream.range(0, given.columns).mapToObj(j -> "x" + j).toList(), cells);
    }
}
