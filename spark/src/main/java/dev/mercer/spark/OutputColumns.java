package dev.mercer.spark;

import dev.mercer.certificate.Coverage;
import dev.mercer.internal.columns.Names;
import dev.mercer.internal.encoding.Labels;
import dev.mercer.internal.uncertainty.Uncertainty;
import dev.mercer.model.Predictions;
import dev.mercer.model.Task;
import dev.mercer.numeric.InputException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.ml.linalg.DenseVector;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.param.Param;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/**
 * The columns that a model adds to a DataFrame.
 *
 * @param numeric whether the labels are numbers, and so are given back as doubles
 * @param coverage that of the intervals, or NaN for the fit's own
 */
record OutputColumns(List<OutputColumns.Output> columns, boolean numeric, List<Double> quantiles, double coverage)
        implements Serializable {
    enum Kind {
        VALUE,
        LOWER,
        UPPER,
        QUANTILES,
        LABEL,
        PROBABILITIES,
        SET,
        FLAG
    }

    record Output(String name, Kind kind) implements Serializable {}

    static void setDefaults(MercerColumns<?> params) {
        params.setDefault(params.featuresCol(), "features");
        params.setDefault(params.predictionCol(), "prediction");
        params.setDefault(params.lowerCol(), "lower");
        params.setDefault(params.upperCol(), "upper");
        params.setDefault(params.quantilesCol(), "quantiles");
        params.setDefault(params.probabilityCol(), "probability");
        params.setDefault(params.rawPredictionCol(), "rawPrediction");
        params.setDefault(params.setCol(), "predictionSet");
        params.setDefault(params.flagCol(), "flag");
    }

    /** A model that is not {@code calibrated} gives its prediction alone, and only one that {@code decides} has flags. */
    static OutputColumns of(MercerColumns<?> params, Task task, boolean numeric, boolean calibrated, boolean decides) {
        List<Output> all = task == Task.REGRESSION
                ? List.of(
                        output(params, params.predictionCol(), Kind.VALUE),
                        output(params, params.lowerCol(), Kind.LOWER),
                        output(params, params.upperCol(), Kind.UPPER),
                        output(params, params.quantilesCol(), Kind.QUANTILES))
                : List.of(
                        output(params, params.predictionCol(), Kind.LABEL),
                        output(params, params.rawPredictionCol(), Kind.PROBABILITIES),
                        output(params, params.probabilityCol(), Kind.PROBABILITIES),
                        output(params, params.setCol(), Kind.SET),
                        output(params, params.flagCol(), Kind.FLAG));
        List<Double> quantiles = params.isSet(params.quantileProbabilities())
                ? Arrays.stream(params.getOrDefault(params.quantileProbabilities()))
                        .boxed()
                        .toList()
                : List.of();
        double coverage = params.isSet(params.intervalCoverage())
                ? (Double) params.getOrDefault(params.intervalCoverage())
                : Double.NaN;
        Stream<Output> known = all.stream()
                .limit(calibrated ? all.size() : 1)
                .filter(output -> decides || output.kind != Kind.FLAG)
                .filter(output -> !quantiles.isEmpty() || output.kind != Kind.QUANTILES);
        return new OutputColumns(known.filter(output -> !output.name.isEmpty()).toList(), numeric, quantiles, coverage);
    }

    private static Output output(MercerColumns<?> params, Param<String> name, Kind kind) {
        return new Output(params.getOrDefault(name), kind);
    }

    /** Refuses on the driver what the model would refuse in a task. */
    OutputColumns checkedAgainst(Uncertainty uncertainty) {
        quantiles.forEach(uncertainty::requireQuantile);
        if (!Double.isNaN(coverage)) {
            uncertainty.at(new Coverage(coverage));
        }
        return this;
    }

    StructType addedTo(StructType schema) {
        StructType extended = schema;
        for (Output output : columns) {
            if (Arrays.stream(extended.fieldNames()).anyMatch(output.name::equalsIgnoreCase)) {
                throw new InputException(Layout.SOURCE + " has a column " + Names.quoted(output.name)
                        + " already; give that output another name, or an empty one to leave it out");
            }
            extended = extended.add(output.name, type(output.kind), false);
        }
        return extended;
    }

    private DataType type(Kind kind) {
        return switch (kind) {
            case VALUE, LOWER, UPPER, FLAG -> DataTypes.DoubleType;
            case LABEL -> numeric ? DataTypes.DoubleType : DataTypes.StringType;
            case PROBABILITIES, QUANTILES -> SQLDataTypes.VectorType();
            case SET -> DataTypes.createArrayType(type(Kind.LABEL), false);
        };
    }

    /** For each column, the cell of each row. */
    List<IntFunction<Object>> cells(Predictions given) {
        Predictions predictions = Double.isNaN(coverage) ? given : given.withCoverage(coverage);
        List<Object> labels = predictions.labels().stream()
                .<Object>map(label -> numeric ? (Object) Double.valueOf(label) : label)
                .toList();
        int[] slots = slots(labels);
        Function<Output, IntFunction<Object>> cells = output -> switch (output.kind) {
            case VALUE -> predictions::value;
            case LOWER -> predictions::lower;
            case UPPER -> predictions::upper;
            case QUANTILES ->
                row -> new DenseVector(quantiles.stream()
                        .mapToDouble(share -> predictions.quantile(row, share))
                        .toArray());
            case LABEL -> row -> labels.get(predictions.code(row));
            case FLAG -> row -> predictions.flag(row) ? 1.0 : 0.0;
            case PROBABILITIES -> row -> placed(predictions.probabilities(row), slots);
            case SET ->
                row -> IntStream.range(0, labels.size())
                        .filter(code -> predictions.inSet(row, code))
                        .mapToObj(labels::get)
                        .toArray();
        };
        return columns.stream().map(cells).toList();
    }

    /** Spark's evaluators look for a class's probability at its label, even if a lower label never occurred. */
    private static int[] slots(List<Object> labels) {
        boolean indices = labels.stream().allMatch(label -> label instanceof Double index && isIndex(index));
        int[] slots = new int[labels.size()];
        Arrays.setAll(slots, code -> indices ? ((Double) labels.get(code)).intValue() : code);
        return slots;
    }

    private static boolean isIndex(double label) {
        return label >= 0 && label <= Labels.MOST_CLASSES && label == Math.rint(label);
    }

    private static DenseVector placed(double[] probabilities, int[] slots) {
        double[] values = new double[Math.max(slots[slots.length - 1] + 1, 2)];
        for (int code = 0; code < slots.length; code++) {
            values[slots[code]] = probabilities[code];
        }
        return new DenseVector(values);
    }
}
