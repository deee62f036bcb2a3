package dev.mercer.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.kernel.Gaussian;
import dev.mercer.model.Mercer;
import dev.mercer.model.Model;
import dev.mercer.model.Predictions;
import dev.mercer.table.ColumnType;
import dev.mercer.table.DateColumn;
import dev.mercer.table.Field;
import dev.mercer.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.ml.evaluation.BinaryClassificationEvaluator;
import org.apache.spark.ml.evaluation.MulticlassClassificationEvaluator;
import org.apache.spark.ml.evaluation.RegressionEvaluator;
import org.apache.spark.ml.feature.FeatureHasher;
import org.apache.spark.ml.feature.StringIndexer;
import org.apache.spark.ml.feature.VectorAssembler;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.tuning.CrossValidator;
import org.apache.spark.ml.tuning.CrossValidatorModel;
import org.apache.spark.ml.tuning.ParamGridBuilder;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PipelineTest {
    private static final Dataset<Row> TRAINING = Frames.frame(Frames.rows(1000, 1), 2);
    private static final List<Row> FRESH_ROWS = Frames.rows(1100, 2);
    private static final Dataset<Row> FRESH = Frames.frame(FRESH_ROWS, 1);

    @Test
    void aPipelineIsSavedAndLoadedBeforeAndAfterItsFit(@TempDir Path folder) throws IOException {
        String path = folder.resolve("pipeline").toString();
        new Pipeline()
                .setStages(new PipelineStage[] {
                    new StringIndexer().setInputCol("kind").setOutputCol("index"),
                    new VectorAssembler()
                            .setInputCols(new String[] {"a", "b", "index"})
                            .setOutputCol("features"),
                    Frames.fixed(new MercerRegressor()).setWeightCol("w").setLowerCol("low")
                })
                .save(path);
        PipelineModel fitted = Pipeline.load(path).fit(TRAINING);
        fitted.write().overwrite().save(path);
        Dataset<Row> scored = PipelineModel.load(path).transform(FRESH);

        assertThat(Frames.values(scored, "low")).isEqualTo(Frames.values(fitted.transform(FRESH), "low"));
        assertThat(scored.where("label between low and upper").count() / 1100.0).isBetween(0.87, 0.98);
        assertThat(scored.schema().apply("index").metadata().contains("ml_attr"))
                .isTrue();
        assertThat(((MercerModel) fitted.stages()[2]).model().inputs())
                .containsExactly(
                        new Field("a", ColumnType.NUMBER),
                        new Field("b", ColumnType.NUMBER),
                        new Field("index", ColumnType.TEXT));
    }

    @Test
    void aFittedRegressorGivesQuantilesAndOtherIntervals() {
        MercerModel model = Frames.regressor()
                .fit(TRAINING)
                .setQuantileProbabilities(new double[] {0.2, 0.7})
                .setIntervalCoverage(0.5);
        Row first = model.transform(FRESH).first();
        Predictions expected = model.model().predict(Frames.table(FRESH_ROWS)).withCoverage(0.5);
        assertThat(first.<Vector>getAs("quantiles").toArray())
                .containsExactly(expected.quantile(0, 0.2), expected.quantile(0, 0.7));
        assertThat(first.<Double>getAs("lower")).isEqualTo(expected.lower(0));
    }

    @Test
    void aClassifierWithAnAimFlagsRows() {
        String rare = "cast(label > 102 as double) as event";
        MercerClassifier classifier = Frames.fixed(new MercerClassifier())
                .setInputCols(Frames.INPUTS)
                .setLabelCol("event")
                .setPositive("1")
                .setRecall(0.8);
        MercerModel model = classifier.fit(TRAINING.selectExpr("*", rare));
        Dataset<Row> scored = model.transform(FRESH.selectExpr("*", rare));
        assertThat(scored.schema())
                .isEqualTo(
                        classifier.transformSchema(FRESH.selectExpr("*", rare).schema()));
        assertThat(model.model().assessment().decision().orElseThrow().bound()).hasValue(0.8);
        assertThat(Arrays.stream(Frames.values(scored.where("event = 1"), "flag"))
                        .average()
                        .orElseThrow())
                .isBetween(0.78, 0.99);
    }

    @Test
    void crossValidationFindsThePenaltyAndItsModelIsAnOrdinaryFile(@TempDir Path folder) throws IOException {
        MercerRegressor regressor = Frames.regressor();
        CrossValidatorModel tuned = new CrossValidator()
                .setEstimator(regressor)
                .setEvaluator(new RegressionEvaluator())
                .setEstimatorParamMaps(new ParamGridBuilder()
                        .addGrid(regressor.lambda(), new double[] {1, 1e-4})
                        .build())
                .setNumFolds(2)
                .fit(TRAINING);
        assertThat(tuned.avgMetrics()[1]).isLessThan(tuned.avgMetrics()[0] / 2);

        Path saved = folder.resolve("best");
        ((MercerModel) tuned.bestModel()).save(saved.toString());
        assertThat(Model.load(saved.resolve(MercerModel.FILE))
                        .predict(Frames.table(FRESH_ROWS))
                        .values())
                .isEqualTo(Frames.values(tuned.transform(FRESH), "prediction"));
    }

    @Test
    void aModelFromOneMachineScoresColumnsAndVectors() {
        List<String> names = List.of("a", "b");
        Model model = Mercer.trainer()
                .target("label")
                .kernel(new Gaussian())
                .lengthScale(1)
                .lambda(1e-4)
                .fit(Frames.table(Frames.rows(400, 1)).without(List.of("kind", "w")));
        Predictions expected = model.predict(Frames.table(FRESH_ROWS));

        Dataset<Row> scored = MercerModel.of(model).transform(FRESH.selectExpr("b", "w `odd.name`", "a"));
        assertThat(scored.columns()).containsExactly("b", "odd.name", "a", "prediction", "lower", "upper");
        assertThat(Frames.values(scored, "prediction")).isEqualTo(expected.values());
        assertThat(Frames.values(scored, "upper")[1099]).isEqualTo(expected.upper(1099));

        Dataset<Row> assembled = new VectorAssembler()
                .setInputCols(names.toArray(String[]::new))
                .setOutputCol("v")
                .transform(FRESH)
                .select("v");
        assertThat(Frames.values(MercerModel.of(model).setFeaturesCol("v").transform(assembled), "prediction"))
                .isEqualTo(expected.values());
    }

    @Test
    void numberedClassesSuitSparksEvaluatorsEvenWithAGap() {
        String label = "if(a < 0, 0, if(b < 0, 1, 3)) label";
        Dataset<Row> scored = Frames.fixed(new MercerClassifier())
                .setInputCols(List.of("a", "b"))
                .setSampleRows(600)
                .fit(TRAINING.selectExpr("a", "b", label))
                .transform(FRESH.selectExpr("a", "b", label));

        assertThat(new MulticlassClassificationEvaluator()
                        .setMetricName("logLoss")
                        .evaluate(scored))
                .isLessThan(0.2);
        assertThat(scored.collectAsList()).allSatisfy(row -> {
            Vector probabilities = row.getAs("probability");
            assertThat(probabilities.apply(2)).isZero();
            assertThat(row.<Double>getAs("prediction")).isEqualTo(probabilities.argmax());
            assertThat(row.<Double>getList(row.fieldIndex("predictionSet"))).contains(row.<Double>getAs("prediction"));
        });
    }

    @Test
    void textClassesComeBackAsTextAndThoseBeyondTheSampleAreCounted() {
        Dataset<Row> rows = TRAINING.selectExpr(
                "a", "if(monotonically_increasing_id() = 7, 'rare', if(a < 0, 'left', 'right')) side");
        MercerModel fitted = Frames.fixed(new MercerClassifier())
                .setInputCols(List.of("a"))
                .setLabelCol("side")
                .setSampleRows(150)
                .setHoldout(0)
                .fit(rows);

        assertThat(fitted.transform(rows).where("prediction = side").count()).isGreaterThan(970);
        assertThat(fitted.model().notes()).anyMatch(note -> note.contains("classes of 1 row are not in the sample"));
    }

    @Test
    void longSparseVectorsStaySparse() {
        FeatureHasher hasher =
                new FeatureHasher().setInputCols(new String[] {"a", "kind"}).setOutputCol("features");
        String label = "double(a > 0 = (kind = 'kind1')) label";
        MercerModel fitted =
                Frames.fixed(new MercerClassifier()).fit(hasher.transform(TRAINING.selectExpr("a", "kind", label)));

        assertThat(fitted.model().inputs()).extracting(Field::type).containsExactly(ColumnType.SPARSE);
        assertThat(new BinaryClassificationEvaluator()
                        .evaluate(fitted.transform(hasher.transform(FRESH.selectExpr("a", "kind", label)))))
                .isGreaterThan(0.98);
    }

    @Test
    void datesAreTheSameSecondsInEveryTimeZone() {
        SparkSession session = Frames.spark().newSession();
        session.conf().set("spark.sql.session.timeZone", "Asia/Tokyo");
        Dataset<Row> row = session.sql(
                "select date'2020-03-01' a, timestamp_ntz'2020-03-01 00:00:00' b, timestamp'2020-03-01 00:00:00Z' c");
        Selection.All columns = new Selection.All(
                Selection.plain(row.schema(), List.of(row.columns())), Optional.empty(), Optional.empty());
        Layout layout = columns.layout();

        Table table = layout.table(
                List.of(layout.pack(row.select(columns.expressions()).head())), List.of());

        double expected = DateColumn.of("day", LocalDate.of(2020, 3, 1)).get(0);
        assertThat(table.names())
                .hasSize(3)
                .allSatisfy(name -> assertThat(table.dates(name).get(0)).isCloseTo(expected, within(1e-6)));
    }
}
