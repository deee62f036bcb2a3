package dev.mercer.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mercer.model.Model;
import dev.mercer.numeric.InputException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.appender.WriterAppender;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;

class BadInputTest {
    private static final Dataset<Row> GOOD = plus();

    private static Dataset<Row> plus(Row... odd) {
        List<Row> rows = new ArrayList<>(Frames.rows(300, 1));
        rows.addAll(List.of(odd));
        return Frames.frame(rows, Frames.SCHEMA);
    }

    private static Dataset<Row> vectors(Vector... cells) {
        return Frames.spark()
                .createDataFrame(
                        Arrays.stream(cells)
                                .map(cell -> RowFactory.create(cell, 1.0))
                                .toList(),
                        new StructType()
                                .add("features", SQLDataTypes.VectorType())
                                .add("label", "double"));
    }

    private static void assertRefused(MercerRegressor regressor, Dataset<Row> rows, String... words) {
        assertThatThrownBy(() -> regressor.fit(rows))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(words);
        assertThat(Frames.spark().sparkContext().getPersistentRDDs().size()).isZero();
    }

    @Test
    void nullsAndNaNsAreCounted() {
        Dataset<Row> rows = plus(
                RowFactory.create(0.1, 0.1, "kind0", 1.0, null),
                RowFactory.create(0.2, 0.1, "kind0", null, Double.NaN),
                RowFactory.create(0.3, 0.1, "kind0", 0.0, 5000.0),
                RowFactory.create(null, 0.1, "kind0", 1.0, 100.0),
                RowFactory.create(0.4, Double.NaN, "kind0", 1.0, 100.0),
                RowFactory.create(0.5, 0.1, null, 1.0, 100.0));

        MercerModel fitted = Frames.regressor().setWeightCol("w").setHoldout(0).fit(rows);

        assertThat(String.join("\n", fitted.model().notes()))
                .contains("2 rows whose label is null or NaN", "1 row of weight 0", "3 rows with a null or NaN");
        assertThat(fitted.model().provenance().trainingRows()).isEqualTo(303);
        assertThat(Arrays.stream(Frames.values(fitted.transform(rows), "prediction")))
                .hasSize(306)
                .allMatch(value -> value > 95 && value < 110);
    }

    @Test
    void noRows() {
        assertRefused(Frames.regressor(), Frames.frame(List.of(), Frames.SCHEMA), "has no rows");
        assertRefused(new MercerRegressor(), vectors(), "no row with a vector in 'features'");
        assertRefused(Frames.regressor(), GOOD.selectExpr("a", "b", "kind", "double(null) label"), "with a label");
        assertRefused(Frames.regressor(), GOOD.limit(1), "needs at least 2 rows");
    }

    @Test
    void badVectors() {
        assertRefused(
                new MercerRegressor(),
                vectors(Vectors.dense(1, 2), Vectors.dense(1, 2, 3)),
                "'features'",
                "length 3 where 2");
        assertRefused(new MercerRegressor(), vectors(Vectors.dense(1, 2), null), "'features'", "null vector");
    }

    @Test
    void badCells() {
        MercerRegressor weighted = Frames.regressor().setWeightCol("w");
        assertRefused(weighted, plus(RowFactory.create(0.0, 0.0, "kind0", -1.0, 1.0)), "'w' holds -1.0");
        assertRefused(weighted, plus(RowFactory.create(0.0, 0.0, "kind0", null, 1.0)), "'w' holds null");
        assertRefused(weighted, plus(RowFactory.create(0.0, 1 / 0.0, "kind0", 1.0, 1.0)), "'b'", "infinite");
    }

    @Test
    void badGroupsAndTimes() {
        Dataset<Row> rows = GOOD.selectExpr("*", "if(a > 1, null, w) gaps", "array(a) list", "'x' same");
        assertRefused(Frames.regressor().setGroupCol("gaps"), rows, "'gaps' holds a null", "groupCol");
        assertRefused(Frames.regressor().setTimeCol("gaps"), rows, "'gaps' holds a null", "timeCol");
        assertRefused(Frames.regressor().setInputCols(List.of("gaps")).setTimeCol("gaps"), rows, "timeCol");
        assertRefused(Frames.regressor().setGroupCol("list"), rows, "array<double>", "groupCol needs");
        assertRefused(Frames.regressor().setTimeCol("kind"), rows, "string", "timeCol needs");
        assertRefused(Frames.regressor().setGroupCol("label"), rows, "both labelCol and groupCol");
        assertRefused(Frames.regressor().setGroupCol("w").setTimeCol("w"), rows, "both groupCol and timeCol");
        assertRefused(Frames.regressor().setGroupCol("sane"), rows, "'sane'", "'same'");
        assertRefused(Frames.regressor().setGroupCol("same").setHoldout(0.2), rows, "one group", "setHoldout(0)");
    }

    @Test
    void aRowThatIsLeftOutNeedsNoGroup() {
        Model model = Frames.regressor()
                .setGroupCol("w")
                .fit(plus(RowFactory.create(0.1, 0.1, "kind0", null, null)))
                .model();

        assertThat(model.certificate().units()).isEqualTo(60);
    }

    @Test
    void refusalsAndLoggedNotesNameSparksSetters() {
        assertThatThrownBy(() -> Frames.regressor().setHoldout(1.5).fit(GOOD))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("setHoldout() is a share")
                .hasMessageNotContaining("--");

        StringWriter log = new StringWriter();
        Appender appender =
                WriterAppender.newBuilder().setName("notes").setTarget(log).build();
        Logger logger = (Logger) LogManager.getLogger("dev.mercer.spark");
        appender.start();
        logger.addAppender(appender);
        try {
            Frames.regressor().setInputCols(List.of("a", "leak")).fit(GOOD.selectExpr("*", "2 * label leak"));
        } finally {
            logger.removeAppender(appender);
        }
        assertThat(log.toString())
                .contains("'leak' gives the target away", "with setInputCols()")
                .doesNotContain("--");
    }

    @Test
    void badParameters() {
        assertRefused(Frames.regressor().setLabelCol("lable"), GOOD, "'lable'", "'label'");
        assertRefused(new MercerRegressor(), GOOD, "'features'", "inputCols");
        assertRefused(new MercerRegressor().setFeaturesCol("a"), GOOD, "needs vectors");
        assertRefused(Frames.regressor().setInputCols(List.of("a", "label")), GOOD, "cannot be a feature");
        assertRefused(Frames.regressor().setInputCols(List.of("a")).setLabelCol("kind"), GOOD, "must be a number");
        assertRefused(Frames.regressor().setPredictionCol("w"), GOOD, "'w' already");
        assertRefused(Frames.regressor().setMethod("svm"), GOOD, "auto, cells, nystrom");
        assertRefused(Frames.regressor().setCentres(0), GOOD, "centres must be at least 1");
    }
}
