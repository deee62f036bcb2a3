package dev.mercer.spark;

import dev.mercer.kernel.Gaussian;
import dev.mercer.model.Mercer;
import dev.mercer.model.Model;
import dev.mercer.table.Table;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.moment.StandardDeviation;
import org.apache.spark.ml.Estimator;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.ml.Transformer;
import org.apache.spark.ml.evaluation.RegressionEvaluator;
import org.apache.spark.ml.feature.StringIndexer;
import org.apache.spark.ml.feature.VectorAssembler;
import org.apache.spark.ml.regression.GBTRegressor;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;

/**
 * The figures of docs/spark.md and docs/benchmarks.md, as an application to submit. The target is a table's last column.
 *
 * <pre>
 * solve TRAIN.csv CENTRES                      one fixed kernel, on Spark and on one machine
 * generated ROWS CENTRES                       one fixed kernel, on generated rows
 * accuracy TRAIN.csv TEST.csv LEARNER...       gbt, gbt:TREES:DEPTH, EFFORT or EFFORT:nystrom
 * </pre>
 */
public final class Measurements {
    private static final double LENGTH_SCALE = 3;
    private static final double LAMBDA = 2e-7;

    private Measurements() {}

    public static void main(String[] args) throws IOException {
        try (SparkSession spark = Frames.spark()) {
            switch (args[0]) {
                case "solve" -> solve(read(spark, args[1]), Integer.parseInt(args[2]));
                case "generated" -> generated(spark, Long.parseLong(args[1]), Integer.parseInt(args[2]));
                case "accuracy" ->
                    accuracy(
                            read(spark, args[1]),
                            read(spark, args[2]),
                            List.of(args).subList(3, args.length));
                default -> throw new IllegalArgumentException("give solve, generated or accuracy");
            }
        }
    }

    private static Dataset<Row> read(SparkSession spark, String file) {
        Dataset<Row> rows =
                spark.read().option("header", true).option("inferSchema", true).csv(file);
        Dataset<Row> named = rows.withColumnRenamed(rows.columns()[rows.columns().length - 1], "label")
                .cache();
        print("%s: %d rows in %d partitions", file, named.count(), named.rdd().getNumPartitions());
        return named;
    }

    private static MercerRegressor regressor(Dataset<Row> rows) {
        return new MercerRegressor().setInputCols(rows.drop("label").columns());
    }

    private static MercerRegressor fixed(Dataset<Row> rows, int centres) {
        return regressor(rows)
                .setKernel("gaussian")
                .setLengthScale(LENGTH_SCALE)
                .setLambda(LAMBDA)
                .setCentres(centres);
    }

    private static void solve(Dataset<Row> rows, int centres) {
        Table table = Frames.table(rows.collectAsList(), rows.schema());
        Supplier<Model> alone = () -> Mercer.trainer()
                .target("label")
                .kernel(new Gaussian())
                .lengthScale(LENGTH_SCALE)
                .lambda(LAMBDA)
                .centres(centres)
                .fit(table);
        MercerRegressor regressor = fixed(rows, centres).setSampleRows(table.rows());
        timed(
                "Spark's start, with a small fit",
                () -> fixed(rows, 1000).setLambda(1e-5).fit(rows));
        Jobs jobs = new Jobs(rows.sparkSession());
        Table some = table.select(IntStream.range(0, 10_000).toArray());
        double[] spread =
                timed("Spark", () -> regressor.fit(rows)).model().predict(some).values();
        double[] single = timed("one machine", alone).predict(some).values();
        jobs.report();
        double gap = IntStream.range(0, single.length)
                .mapToDouble(row -> Math.abs(spread[row] - single[row]))
                .max()
                .orElseThrow();
        print(
                "largest gap: %.2g deviations",
                gap / new StandardDeviation().evaluate(table.numbers("label").values()));
    }

    /** Friedman's first function of eight uniform columns, with noise of deviation 1. */
    private static void generated(SparkSession spark, long count, int centres) {
        Dataset<Row> rows = spark.range(0, count, 1, 20)
                .selectExpr(IntStream.rangeClosed(1, 8)
                        .mapToObj(j -> "rand(" + 1000 * j + ") x" + j)
                        .toArray(String[]::new))
                .selectExpr(
                        "*", "10 * sin(pi() * x1 * x2) + 20 * pow(x3 - 0.5, 2) + 10 * x4 + 5 * x5 + randn(0) label");
        Jobs jobs = new Jobs(spark);
        Model model = timed("Spark", () -> fixed(rows, centres).fit(rows)).model();
        print(
                "%d training rows, held-out RMSE %.4f, in a heap of %d MB; %s",
                model.provenance().trainingRows(),
                model.assessment().error(),
                ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getMax() >> 20,
                model.certificate());
        jobs.report();
    }

    private static void accuracy(Dataset<Row> training, Dataset<Row> test, List<String> learners) {
        for (String name : learners) {
            Estimator<?> learner = name.startsWith("gbt")
                    ? boosting(training, name.split(":", -1))
                    : regressor(training)
                            .setEffort(name.split(":", -1)[0])
                            .setMethod(name.endsWith(":nystrom") ? "nystrom" : "auto")
                            .setHoldout(0);
            Transformer fitted = timed(name, () -> learner.fit(training));
            print("%s: RMSE %.4f", name, new RegressionEvaluator().evaluate(fitted.transform(test)));
        }
    }

    /** Text columns are indexed, and there are bins enough for their categories. */
    private static Pipeline boosting(Dataset<Row> rows, String[] settings) {
        List<PipelineStage> stages = new ArrayList<>();
        List<String> inputs = new ArrayList<>();
        GBTRegressor trees = new GBTRegressor();
        for (StructField field : rows.drop("label").schema().fields()) {
            boolean text = field.dataType() instanceof StringType;
            inputs.add(text ? field.name() + "_index" : field.name());
            if (text) {
                stages.add(new StringIndexer()
                        .setInputCol(field.name())
                        .setOutputCol(field.name() + "_index")
                        .setHandleInvalid("keep"));
                trees.setMaxBins(128);
            }
        }
        if (settings.length > 1) {
            trees.setMaxIter(Integer.parseInt(settings[1])).setMaxDepth(Integer.parseInt(settings[2]));
        }
        stages.add(new VectorAssembler()
                .setInputCols(inputs.toArray(String[]::new))
                .setOutputCol("features"));
        stages.add(trees);
        return new Pipeline().setStages(stages.toArray(PipelineStage[]::new));
    }

    private static <T> T timed(String name, Supplier<T> work) {
        long start = System.nanoTime();
        T result = work.get();
        print("%s: %.1f s", name, (System.nanoTime() - start) / 1e9);
        return result;
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static void print(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }

    /** Each job's milliseconds, and the kilobytes that its tasks returned and shuffled. */
    private static final class Jobs extends SparkListener {
        private final List<String> lines = new ArrayList<>();
        private final long[] bytes = new long[2];
        private long start;

        Jobs(SparkSession spark) {
            spark.sparkContext().addSparkListener(this);
        }

        @Override
        public void onJobStart(SparkListenerJobStart event) {
            start = event.time();
            Arrays.fill(bytes, 0);
        }

        @Override
        public void onTaskEnd(SparkListenerTaskEnd event) {
            bytes[0] += event.taskMetrics().resultSize();
            bytes[1] += event.taskMetrics().shuffleWriteMetrics().bytesWritten();
        }

        @Override
        public synchronized void onJobEnd(SparkListenerJobEnd event) {
            lines.add((event.time() - start) + "/" + bytes[0] / 1000 + "/" + bytes[1] / 1000);
        }

        synchronized void report() {
            print("jobs, as ms/kB returned/kB shuffled: %s", lines);
            lines.clear();
        }
    }
}
