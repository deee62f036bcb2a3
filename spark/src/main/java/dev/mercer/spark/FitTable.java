package dev.mercer.spark;

import dev.mercer.internal.store.AtomicFile;
import dev.mercer.model.Model;
import dev.mercer.numeric.InputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;

/** The jar's own application: fits one column of a CSV or Parquet table from the others, and saves a model file. */
public final class FitTable {
    private static final int INPUT_ERROR = 2;

    private FitTable() {}

    /** Takes the table, the target's name and the model file, which is on the driver's disk. */
    public static void main(String[] args) throws IOException {
        try {
            if (args.length != 3) {
                throw new InputException("give a CSV or Parquet table, the column to predict, and the model file");
            }
            Path out = Path.of(args[2]);
            if (out.toAbsolutePath()
                    .normalize()
                    .equals(Path.of(args[0]).toAbsolutePath().normalize())) {
                throw new InputException("the model file would replace the table; give it another name");
            }
            AtomicFile.requireWritable(out);
            Model model = fit(args[0], args[1]);
            model.save(out);
            System.out.println(model);
        } catch (InputException e) {
            System.err.println("mercer: " + e.getMessage());
            System.exit(INPUT_ERROR);
        }
    }

    private static Model fit(String table, String target) throws IOException {
        try (SparkSession spark = SparkSession.builder().appName("Mercer").getOrCreate()) {
            Dataset<Row> rows = read(spark, table);
            StructField label = Selection.field(rows.schema(), target);
            MercerEstimator<?> estimator =
                    label.dataType() instanceof NumericType ? new MercerRegressor() : new MercerClassifier();
            return estimator
                    .setLabelCol(label.name())
                    .setInputCols(Arrays.stream(rows.columns())
                            .filter(name -> !name.equals(label.name()))
                            .toList())
                    .fit(rows)
                    .model();
        }
    }

    private static Dataset<Row> read(SparkSession spark, String table) {
        try {
            return table.endsWith(".parquet")
                    ? spark.read().parquet(table)
                    : spark.read()
                            .option("header", true)
                            .option("inferSchema", true)
                            .option("nullValue", "NA")
                            .csv(table);
        } catch (Exception e) {
            throw new InputException("cannot read " + table + ": " + e.getMessage(), e);
        }
    }
}
