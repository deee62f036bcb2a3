package dev.mercer.spark;

import dev.mercer.kernel.Gaussian;
import dev.mercer.model.Mercer;
import dev.mercer.model.Model;
import dev.mercer.table.Table;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.moment.StandardDeviation;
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
 * generated ROWS [CENTRES]                     the default settings, or one fixed kernel, on generated rows
 * accuracy TRAIN.csv TEST.csv LEARNER...       gbt, gbt:TREES:DEPTH, EFFORT, EFFORT:nystrom, default, or alone for one machine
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
                case "generated" ->
                    generated(
                            spark,
                            Long.parseLong(args[1]),
                            Stream.of(args).skip(2).map(Integer::valueOf).findFirst());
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

    /** Friedman's first function of eight uniform columns, with noise of that deviation. */
    private static Dataset<Row> friedman(SparkSession spark, long count, int seed, int noise) {
        return spark.range(0, count, 1, 20)
                .selectExpr(IntStream.rangeClosed(1, 8)
                        .mapToObj(j -> "rand(" + (seed + 1000 * j) + ") x" + j)
                        .toArray(String[]::new))
                .selectExpr(
                        "*",
                        "10 * sin(pi() * x1 * x2) + 20 * pow(x3 - 0.5, 2) + 10 * x4 + 5 * x5 + " + noise
                                + " * randn(0) label");
    }

    private static void generated(SparkSession spark, long count, Optional<Integer> centres) throws IOException {
        Dataset<Row> rows = friedman(spark, count, 0, 1);
        MercerRegressor regressor = centres.map(few -> fixed(rows, few)).orElseGet(() -> regressor(rows));
        Jobs jobs = new Jobs(spark);
        MercerModel fitted = timed("Spark", () -> regressor.fit(rows));
        Model model = fitted.model();
        print(
                "%d training rows, held-out RMSE %.4f, in a heap of %d MB; %s",
                model.provenance().trainingRows(),
                model.assessment().error(),
                ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getMax() >> 20,
                model.certificate());
        jobs.report();
        describe(model);
        print("RMSE from the function itself: %.4f", error(fitted, friedman(spark, 100_000, 500, 0)));
    }

    private static void accuracy(Dataset<Row> training, Dataset<Row> test, List<String> learners) throws IOException {
        for (String name : learners) {
            Transformer fitted = timed(name, () -> fit(training, name.split(":", -1)));
            print("%s: RMSE %.4f", name, error(fitted, test));
            if (fitted instanceof MercerModel own) {
                describe(own.model());
            }
        }
    }

    private static Transformer fit(Dataset<Row> rows, String[] learner) {
        return switch (learner[0]) {
            case "gbt" -> boosting(rows, learner).fit(rows);
            case "default" -> regressor(rows).fit(rows);
            case "alone" ->
                MercerModel.of(Mercer.trainer().target("label").fit(Frames.table(rows.collectAsList(), rows.schema())));
            default ->
                regressor(rows)
                        .setEffort(learner[0])
                        .setMethod(learner.length > 1 ? learner[1] : "auto")
                        .setHoldout(0)
                        .fit(rows);
        };
    }

    private static double error(Transformer fitted, Dataset<Row> test) {
        return new RegressionEvaluator().evaluate(fitted.transform(test));
    }

    private static void describe(Model model) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        model.save(file);
        print(
                "%s on %d rows, with %d held out, in a file of %.1f MB",
                model.method(),
                model.provenance().trainingRows(),
                model.provenance().heldOutRows(),
                file.size() / 1e6);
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
        Duration before = processorTime();
        T result = work.get();
        print(
                "%s: %.1f s, and %.1f s of CPU",
                name,
                (System.nanoTime() - start) / 1e9,
                processorTime().minus(before).toMillis() / 1e3);
        return result;
    }

    /** In local mode this process is the executors too. */
    private static Duration processorTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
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
