package dev.mercer.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.table.DateColumn;
import dev.mercer.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;

/**
 * Folders that release 0.1.0 saved after fits to train.csv, with its answers for new.csv beside them. They are never
 * regenerated.
 */
class ReleasedFoldersTest {
    private static final Path RELEASE = Path.of("src/test/resources/released/0.1.0");
    private static final Offset<Double> TOLERANCE = within(1e-9);

    @Test
    void aRegressorPredictsAsItDidAndKnowsItsRows() throws IOException {
        MercerModel saved = MercerModel.load(path("regressor"));
        Dataset<Row> scored = saved.transform(rows("new.csv"));
        assertThat(Frames.values(scored, "prediction")).containsExactly(stored("regressor.csv", 0), TOLERANCE);
        assertThat(Frames.values(scored, "low")).containsExactly(stored("regressor.csv", 1), TOLERANCE);
        assertThat(Frames.values(scored, "upper")).containsExactly(stored("regressor.csv", 2), TOLERANCE);

        Dataset<Row> plain = rows("train.csv").drop("day");
        LocalDate[] days = Files.readAllLines(RELEASE.resolve("train.csv")).stream()
                .skip(1)
                .map(line -> LocalDate.parse(line.split(",", -1)[3]))
                .toArray(LocalDate[]::new);
        Table training = Frames.table(plain.collectAsList(), plain.schema()).with(DateColumn.of("day", days));
        assertThat(saved.model().certify(training).rowsSeenInTraining()).isEqualTo(160);
    }

    @Test
    void aPipelineWithAClassifierOfASamplePredictsAsItDid() throws IOException {
        Dataset<Row> scored = PipelineModel.load(path("pipeline")).transform(rows("new.csv"));
        assertThat(Frames.values(scored, "prediction")).isEqualTo(stored("pipeline.csv", 0));
        assertThat(scored.select("probability").collectAsList().stream()
                        .mapToDouble(row -> row.<Vector>getAs(0).apply(1))
                        .toArray())
                .containsExactly(stored("pipeline.csv", 1), TOLERANCE);
    }

    @Test
    void anEstimatorKeepsItsSettings() {
        MercerRegressor saved = MercerRegressor.load(path("estimator"));
        assertThat(saved.getOrDefault(saved.lambda())).isEqualTo(3e-4);
        assertThat(saved.getOrDefault(saved.inputCols())).containsExactly("a", "b", "kind", "day");
    }

    /** Starts the shared session first, since a reader would otherwise start one of its own. */
    private static String path(String name) {
        Frames.spark();
        return RELEASE.resolve(name).toString();
    }

    private static Dataset<Row> rows(String file) {
        return Frames.spark()
                .read()
                .option("header", true)
                .schema("a double, b double, kind string, day date, y double, high double")
                .csv(path(file));
    }

    private static double[] stored(String file, int column) throws IOException {
        return Files.readAllLines(RELEASE.resolve(file)).stream()
                .skip(1)
                .mapToDouble(line -> Double.parseDouble(line.split(",", -1)[column]))
                .toArray();
    }
}
