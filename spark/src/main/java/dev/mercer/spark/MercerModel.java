package dev.mercer.spark;

import dev.mercer.certificate.Certificate;
import dev.mercer.internal.uncertainty.Uncertainty;
import dev.mercer.model.Model;
import dev.mercer.table.ColumnType;
import dev.mercer.table.Field;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.DefaultParamsReadable;
import org.apache.spark.ml.util.DefaultParamsWritable;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.ml.util.MLWriter;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * An ordinary Mercer {@link Model} as a stage of a Spark pipeline. It is saved as a folder with Spark's metadata and the
 * file {@value #FILE}, which {@code mercer predict} and {@link Model#load} read.
 */
public final class MercerModel extends org.apache.spark.ml.Model<MercerModel>
        implements MercerColumns<MercerModel>, DefaultParamsWritable {
    /** The name of the model file in a saved folder. */
    public static final String FILE = "model.mercer";

    private static final long serialVersionUID = 1L;

    private final String uid;
    private byte[] file = {};
    private transient volatile @Nullable Model model;

    /** For Spark's reader, which restores the parameters before the model is read. Use {@link #of} or {@link #load}. */
    public MercerModel(String uid) {
        this.uid = uid;
        OutputColumns.setDefaults(this);
    }

    MercerModel(String uid, Model model) {
        this(uid);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            model.save(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        this.file = out.toByteArray();
        this.model = model;
    }

    /**
     * Scores DataFrames with a model from anywhere. Its columns are found by name; a model of sparse rows reads
     * {@link #featuresCol}, and so does any other after {@link #setFeaturesCol}.
     */
    public static MercerModel of(Model model) {
        MercerModel stage = new MercerModel(Identifiable.randomUID("mercerModel"), model);
        return VectorSlots.takesBlock(model)
                ? stage
                : stage.setInputCols(model.inputs().stream().map(Field::name).toList());
    }

    public static MLReader<MercerModel> read() {
        return new Reader();
    }

    public static MercerModel load(String path) {
        return read().load(path);
    }

    /** The model itself, with its assessment, notes, importances and provenance. */
    public Model model() {
        Model loaded = model;
        if (loaded == null) {
            try {
                loaded = Model.load(new ByteArrayInputStream(file));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            model = loaded;
        }
        return loaded;
    }

    /** The guarantee, or the estimate, from the fit. */
    public Certificate certificate() {
        return model().certificate();
    }

    @Override
    public String uid() {
        return uid;
    }

    @Override
    public Dataset<Row> transform(Dataset<?> rows) {
        Selection.All features = features(rows.schema());
        OutputColumns outputs = outputs();
        StructType schema = outputs.addedTo(rows.schema());
        Column[] columns = Stream.concat(Stream.of(functions.col("*")), Stream.of(features.expressions()))
                .toArray(Column[]::new);
        JavaSparkContext context =
                JavaSparkContext.fromSparkContext(rows.sparkSession().sparkContext());
        Dataset<Row> scored = rows.select(columns)
                .mapPartitions(new Scorer(context.broadcast(file), features.layout(), outputs), Encoders.row(schema));
        // A row encoder drops the metadata, in which later stages look for categories and lengths.
        for (StructField field : rows.schema().fields()) {
            scored = field.metadata().isEmpty()
                    ? scored
                    : scored.withColumn(field.name(), Selection.column(field).as(field.name(), field.metadata()));
        }
        return scored;
    }

    @Override
    public StructType transformSchema(StructType schema) {
        features(schema);
        return outputs().addedTo(schema);
    }

    private Selection.All features(StructType schema) {
        List<Selection> features = isSet(inputCols())
                ? Selection.plain(schema, List.of(getOrDefault(inputCols())))
                : List.of(VectorSlots.toScore(model(), Selection.vectorField(schema, getOrDefault(featuresCol()))));
        return new Selection.All(features, Optional.empty(), Optional.empty());
    }

    private OutputColumns outputs() {
        boolean calibrated = !(model().uncertainty() instanceof Uncertainty.Unknown);
        return OutputColumns.of(
                        this,
                        model().task(),
                        model().target().type() == ColumnType.NUMBER,
                        calibrated,
                        model().assessment().decision().isPresent())
                .checkedAgainst(model().uncertainty());
    }

    @Override
    public MercerModel copy(ParamMap extra) {
        MercerModel copy = new MercerModel(uid);
        copy.file = file;
        copy.model = model;
        return copyValues(copy, extra).setParent(parent());
    }

    @Override
    public MLWriter write() {
        MLWriter metadata = DefaultParamsWritable.super.write();
        return new MLWriter() {
            @Override
            public void saveImpl(String folder) {
                metadata.session(sparkSession()).saveImpl(folder);
                Path path = new Path(folder, FILE);
                try (OutputStream out = fileSystem(path, sparkSession()).create(path)) {
                    out.write(file);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        };
    }

    private static FileSystem fileSystem(Path path, SparkSession session) throws IOException {
        return path.getFileSystem(session.sessionState().newHadoopConf());
    }

    @Override
    public String toString() {
        return uid + ": " + model();
    }

    private static final class Reader extends MLReader<MercerModel> {
        @Override
        public MercerModel load(String folder) {
            MercerModel stage = new DefaultParamsReadable<MercerModel>() {}.read()
                    .session(sparkSession())
                    .load(folder);
            Path path = new Path(folder, FILE);
            try (InputStream in = fileSystem(path, sparkSession()).open(path)) {
                stage.file = in.readAllBytes();
                stage.model = Model.load(new ByteArrayInputStream(stage.file));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return stage;
        }
    }
}
