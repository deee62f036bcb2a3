package dev.mercer.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.certificate.Certificate;
import dev.mercer.kernel.Gaussian;
import dev.mercer.model.Mercer;
import dev.mercer.model.Model;
import dev.mercer.model.Trainer;
import dev.mercer.table.Field;
import dev.mercer.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import org.apache.spark.ml.evaluation.RegressionEvaluator;
import org.apache.spark.ml.feature.FeatureHasher;
import org.apache.spark.ml.feature.VectorAssembler;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GroupsAndTimesTest {
    private static final String SCHEMA = "a double, b double, g long, t double, label double";
    private static final List<String> INPUTS = List.of("a", "b");

    /**
     * Each group has its own place and a standard normal effect, so no model has an RMSE below 1 on new groups. Group g
     * has its rows at the times g, g + 1 and so on.
     */
    private static List<Row> visits(int groups, IntUnaryOperator size, long seed) {
        Random random = new Random(seed);
        List<Row> rows = new ArrayList<>();
        for (int group = 0; group < groups; group++) {
            double a = random.nextGaussian();
            double b = random.nextGaussian();
            double effect = random.nextGaussian();
            for (int visit = 0; visit < size.applyAsInt(group); visit++) {
                rows.add(RowFactory.create(
                        a + 0.01 * random.nextGaussian(),
                        b + 0.01 * random.nextGaussian(),
                        (long) group,
                        (double) group + visit,
                        effect + 0.1 * random.nextGaussian()));
            }
        }
        Collections.shuffle(rows, random);
        return rows;
    }

    private static Dataset<Row> frame(int groups, int size) {
        return Frames.frame(visits(groups, group -> size, 1), SCHEMA);
    }

    private static MercerRegressor regressor() {
        return Frames.regressor().setInputCols(INPUTS);
    }

    private static double bound(MercerModel model) {
        return ((Certificate.Guarantee) model.certificate()).bound();
    }

    @Test
    void onlyTheGroupedBoundHoldsOnNewGroups() {
        Dataset<Row> rows = frame(300, 20);
        Dataset<Row> fresh = Frames.frame(visits(3000, group -> 1, 2), SCHEMA);
        MercerRegressor flexible = regressor()
                .setLengthScale(0.05)
                .setLambda(1e-5)
                .setCentres(600)
                .setCap(4)
                .setSampleRows(2000);

        MercerModel byRow = flexible.setIndependent(true).fit(rows);
        MercerModel byGroup = flexible.setIndependent(false).setGroupCol("g").fit(rows);

        assertThat(bound(byRow)).isLessThan(0.7);
        assertThat(new RegressionEvaluator().evaluate(byRow.transform(fresh))).isGreaterThan(0.95);
        assertThat(bound(byGroup)).isBetween(new RegressionEvaluator().evaluate(byGroup.transform(fresh)), 1.7);
        assertThat(byGroup.certificate().grouped()).isTrue();
        assertThat(byGroup.certificate().units()).isEqualTo(60);
        assertThat(byGroup.model().provenance().trainingRows()).isEqualTo(240 * 20);
    }

    /** The model errs on the small groups, which are nine in ten of the groups but have under a tenth of the rows. */
    @Test
    void aSmallGroupIsAsLikelyToBeSampledAsALargeOne() {
        Dataset<Row> rows = Frames.frame(visits(3000, group -> group % 10 == 0 ? 100 : 1, 1), SCHEMA)
                .selectExpr("a", "b", "g", "if(g % 10 = 0, 'large', 'small') label");

        MercerModel model = Frames.fixed(new MercerClassifier())
                .setInputCols(INPUTS)
                .setLambda(1)
                .setGroupCol("g")
                .setSampleRows(3000)
                .fit(rows);

        assertThat(model.certificate().units()).isEqualTo(200);
        assertThat(model.certificate().observed()).isCloseTo(0.9, within(0.07));
    }

    /** The ids differ only past a double's digits, and each group is spelled in two ways. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "g + 4611686018427387904",
                "concat(if(t % 2 = 0, '00', ''), g)",
                "date_add(date'2020-01-01', int(g))"
            })
    void everyRowOfAHeldOutGroupIsBarred(String name) {
        Dataset<Row> rows =
                frame(1500, 4).selectExpr("a", "b", "label", name + " name").repartition(3);

        Model model =
                regressor().setGroupCol("name").setSampleRows(2000).fit(rows).model();

        assertThat(model.certificate().units()).isEqualTo(200);
        assertThat(model.provenance().trainingRows()).isEqualTo(1300 * 4);
    }

    /** The latest fifth of the sample starts near 4,000, and what follows 4,300 is changed. */
    @Test
    void laterRowsHaveNoSayInTheFunction() {
        Dataset<Row> rows = frame(5000, 1);
        MercerRegressor timed = regressor().setTimeCol("t").setSampleRows(1000);

        MercerModel before = timed.fit(rows);
        MercerModel after = timed.fit(rows.selectExpr("a", "b", "t", "if(t > 4300, label + 3, label) label"));

        assertThat(Frames.values(after.transform(rows), "prediction"))
                .isEqualTo(Frames.values(before.transform(rows), "prediction"));
        assertThat(after.certificate()).isInstanceOf(Certificate.Estimate.class);
        assertThat(after.certificate().observed()).isGreaterThan(2);
        assertThat(after.model().provenance().trainingRows()).isBetween(3700L, 4300L);
    }

    /** A third of the groups are not sampled, and the others are thinned. */
    @Test
    void groupsThatStartLateAreBarredAndTheOthersTrainWhole() {
        Dataset<Row> rows = frame(1500, 7);
        MercerRegressor both = regressor().setGroupCol("g").setTimeCol("t").setSampleRows(2000);

        MercerModel before = both.fit(rows);
        MercerModel after = both.fit(rows.selectExpr("a", "b", "g", "t", "if(g > 1270, label + 3, label) label"));

        assertThat(Frames.values(after.transform(rows), "prediction"))
                .isEqualTo(Frames.values(before.transform(rows), "prediction"));
        assertThat(after.certificate()).isInstanceOf(Certificate.Estimate.class);
        assertThat(after.model().provenance().trainingRows() % 7).isZero();
        assertThat(after.model().provenance().trainingRows() / 7).isBetween(1130L, 1270L);
    }

    @Test
    void groupsThatAllStartAtOnceAreSplitByChance() {
        Dataset<Row> panel = frame(1500, 7).selectExpr("a", "b", "g", "t - g t", "label");

        Model model = regressor()
                .setGroupCol("g")
                .setTimeCol("t")
                .setSampleRows(2000)
                .fit(panel)
                .model();

        assertThat(model.provenance().trainingRows()).isEqualTo(1300 * 7);
    }

    @ParameterizedTest
    @CsvSource({"g, '', b", "'', t, b", "g, t, b", "g, t, t"})
    void matchesOneMachineWhereTheSampleIsEverything(String group, String time, String second) {
        List<Row> rows = visits(400, each -> 1 + each % 5, 1);
        List<String> inputs = List.of("a", second);
        Table table = Frames.table(rows, StructType.fromDDL(SCHEMA));
        Trainer trainer = Mercer.trainer()
                .target("label")
                .features(inputs)
                .kernel(new Gaussian())
                .lengthScale(1)
                .lambda(3e-4)
                .centres(250);
        trainer = group.isEmpty() ? trainer : trainer.group(group);
        // As on Spark, the latest rows are to stay out of the model.
        Model expected = (time.isEmpty() ? trainer : trainer.time(time).holdout(0.2)).fit(table);

        Model actual = regressor()
                .setInputCols(inputs)
                .setGroupCol(group)
                .setTimeCol(time)
                .fit(Frames.frame(rows, SCHEMA))
                .model();

        assertThat(actual.predict(table).values())
                .containsExactly(expected.predict(table).values(), within(1e-6));
        assertThat(actual.certificate()).hasToString(expected.certificate().toString());
    }

    @Test
    void partitionsHaveNoSayInTheSampleOfGroups() {
        Dataset<Row> rows = frame(1500, 4);
        MercerRegressor grouped = regressor().setGroupCol("g").setSampleRows(2000);

        assertThat(grouped.fit(rows.coalesce(1)).model().provenance())
                .isEqualTo(grouped.fit(rows).model().provenance());
    }

    @Test
    void vectorsMayHoldTheTimeAndTheParametersAreSaved(@TempDir Path folder) throws IOException {
        Dataset<Row> rows = new VectorAssembler()
                .setInputCols(new String[] {"a", "t"})
                .setOutputCol("features")
                .transform(frame(300, 3));
        String path = folder.resolve("stage").toString();
        Frames.fixed(new MercerRegressor()).setGroupCol("g").setTimeCol("t").save(path);
        MercerModel fitted = MercerRegressor.load(path).fit(rows);
        fitted.write().overwrite().save(path);
        MercerModel loaded = MercerModel.load(path);

        assertThat(loaded.getOrDefault(loaded.groupCol())).isEqualTo("g");
        assertThat(loaded.getOrDefault(loaded.timeCol())).isEqualTo("t");
        assertThat(loaded.certificate().units()).isEqualTo(60);
        assertThat(loaded.model().inputs()).extracting(Field::name).containsExactly("a", "t");
        Dataset<Row> bare = rows.select(rows.col("features").as("features", Metadata.empty()));
        assertThat(Frames.values(loaded.transform(bare), "prediction"))
                .isEqualTo(Frames.values(fitted.transform(rows), "prediction"));
    }

    @Test
    void sparseRowsHaveGroupsToo() {
        Dataset<Row> rows = new FeatureHasher()
                .setInputCols(new String[] {"a", "b"})
                .setOutputCol("features")
                .transform(frame(300, 3));

        MercerModel model = Frames.fixed(new MercerRegressor())
                .setGroupCol("g")
                .setSampleRows(600)
                .fit(rows);

        assertThat(model.model().provenance().trainingRows()).isEqualTo(240 * 3);
    }
}
