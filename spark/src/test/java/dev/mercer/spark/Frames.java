package dev.mercer.spark;

import dev.mercer.table.Column;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** Rows from a known law, as DataFrames and as tables. */
final class Frames {
    static final double NOISE = 0.2;
    static final List<String> INPUTS = List.of("a", "b", "kind");
    static final String SCHEMA = "a double, b double, kind string, w double, label double";

    private Frames() {}

    /** The submitted session, or else a local one that all the tests share. */
    static SparkSession spark() {
        return SparkSession.builder()
                .master(System.getProperty("spark.master", "local[2]"))
                .config("spark.sql.shuffle.partitions", 3)
                .config("spark.ui.showConsoleProgress", false)
                .getOrCreate();
    }

    static List<Row> rows(int count, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Row> rows = new ArrayList<>();
        for (int row = 0; row < count; row++) {
            double a = random.nextDouble(-2, 2);
            double b = random.nextDouble(-2, 2);
            int kind = random.nextInt(3);
            double label = 100 + Math.sin(2 * a) + b * b / 2 + kind / 2.0 + NOISE * random.nextGaussian();
            rows.add(RowFactory.create(a, b, "kind" + kind, random.nextDouble(1, 5), label));
        }
        return rows;
    }

    static Dataset<Row> frame(List<Row> rows, String schema) {
        return spark().createDataFrame(rows, StructType.fromDDL(schema));
    }

    /** The rows in their order, in partitions of unequal size, of which every third is empty. */
    static Dataset<Row> frame(List<Row> rows, int partitions) {
        List<List<Row>> parts = new ArrayList<>();
        for (int part = 0, from = 0; part < partitions; part++) {
            int to = part % 3 == 1 ? from : (int) (rows.size() * Math.pow((part + 1.0) / partitions, 2));
            to = part == partitions - 1 ? rows.size() : to;
            parts.add(new ArrayList<>(rows.subList(from, to)));
            from = to;
        }
        JavaSparkContext context = JavaSparkContext.fromSparkContext(spark().sparkContext());
        return spark().createDataFrame(
                        context.parallelize(parts, partitions).flatMap(List::iterator), StructType.fromDDL(SCHEMA));
    }

    static Table table(List<Row> rows) {
        return table(rows, StructType.fromDDL(SCHEMA));
    }

    /** Made without the module's own packing. */
    static Table table(List<Row> rows, StructType schema) {
        return Table.of(IntStream.range(0, schema.size())
                .mapToObj(at -> column(rows, at, schema.fieldNames()[at]))
                .toList());
    }

    private static Column column(List<Row> rows, int at, String name) {
        return rows.get(0).get(at) instanceof String
                ? TextColumn.of(
                        name, rows.stream().map(row -> row.getString(at)).toArray(String[]::new))
                : NumberColumn.of(
                        name,
                        rows.stream()
                                .mapToDouble(row -> row.<Number>getAs(at).doubleValue())
                                .toArray());
    }

    static double[] values(Dataset<Row> rows, String column) {
        return rows.select(column).collectAsList().stream()
                .mapToDouble(row -> row.getDouble(0))
                .toArray();
    }

    /** Nothing is left to tune. */
    static <E extends MercerEstimator<E>> E fixed(E estimator) {
        return estimator.setKernel("gaussian").setLengthScale(1).setLambda(3e-4).setCentres(250);
    }

    /** The kernel is learned. */
    static MercerRegressor automatic() {
        return new MercerRegressor().setInputCols(INPUTS).setEffort("quick");
    }

    static MercerRegressor regressor() {
        return fixed(new MercerRegressor()).setInputCols(INPUTS);
    }
}
