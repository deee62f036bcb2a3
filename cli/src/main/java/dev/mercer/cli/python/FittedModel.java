package dev.mercer.cli.python;

import dev.mercer.certificate.Delta;
import dev.mercer.cli.options.EvaluationOptions;
import dev.mercer.cli.options.ModelFiles;
import dev.mercer.cli.print.AssessmentText;
import dev.mercer.cli.print.Certificates;
import dev.mercer.cli.print.Json;
import dev.mercer.cli.print.ModelJson;
import dev.mercer.cli.print.ModelText;
import dev.mercer.cli.print.ReasonsTable;
import dev.mercer.cli.print.SeriesText;
import dev.mercer.cli.print.SubgroupText;
import dev.mercer.cli.print.Text;
import dev.mercer.cli.report.ModelReport;
import dev.mercer.internal.encoding.Encoding;
import dev.mercer.internal.io.source.ReadSettings;
import dev.mercer.internal.text.Note;
import dev.mercer.io.onnx.OnnxModels;
import dev.mercer.model.Assessment;
import dev.mercer.model.Evaluation;
import dev.mercer.model.Evaluation.Refutation;
import dev.mercer.model.Model;
import dev.mercer.model.Reasons;
import dev.mercer.numeric.Resources;
import dev.mercer.table.Column;
import dev.mercer.table.ColumnType;
import dev.mercer.table.DateColumn;
import dev.mercer.table.Field;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Schema;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A model, with what a fitted estimator asks of it. Results that the command prints are the command's own. */
public record FittedModel(Model model) {
    /** The arguments of {@code certify}; null leaves one as the fit had it. */
    public record Trial(
            @Nullable String group,
            @Nullable String by,
            @Nullable Double confidence,
            @Nullable Double cap,
            boolean independent) {}

    /** An assessment: as the command's JSON, in the command's words, and the notes on it that need action. */
    public record Summary(String json, String text, String certificate, List<String> warnings) {}

    /** Each column of {@code mercer explain}, and what is strange about the rows. */
    public record Explained(List<Column> columns, List<String> warnings) {}

    /** The next rows of a forecast. The columns that {@code dates} names are ISO 8601 text. */
    public record Upcoming(List<Column> columns, List<String> dates) {}

    public static FittedModel load(String file) {
        return new FittedModel(ModelFiles.load(Path.of(file)));
    }

    public static FittedModel of(byte[] file) throws IOException {
        return new FittedModel(Model.load(new ByteArrayInputStream(file)));
    }

    public byte[] bytes() throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        model.save(file);
        return file.toByteArray();
    }

    public void save(String file) {
        model.save(Path.of(file));
    }

    /** Writes the ONNX graph, and returns the notes on it. */
    public Job<List<String>> exportOnnx(String file, double[] quantiles) {
        return Job.start(progress -> OnnxModels.write(
                model, Path.of(file), DoubleStream.of(quantiles).boxed().toList()));
    }

    public Job<String> report(String file, EstimatorSettings settings) {
        return Job.start(progress -> {
            new ModelReport(model, Resources.defaults().withWorkers(settings.workers())).write(Path.of(file));
            return file;
        });
    }

    /** What a caller must know to send rows: the names in the training table, and the roles and types among them. */
    public String layout() {
        Json json = new Json()
                .putStrings("header", model.schema().header())
                .put("numericTarget", model.target().type() == ColumnType.NUMBER)
                .put("group", model.design().group().map(Field::name).orElse(null))
                .putNull("firstIndex");
        for (Encoding encoding : model.encoder().encodings()) {
            if (encoding instanceof Encoding.Block block) {
                json.put("firstIndex", block.firstIndex());
            }
        }
        return json.toString();
    }

    public Summary summary() {
        Assessment assessment = model.assessment();
        return summary(ModelJson.of(model, assessment, false), ModelText.summary(model), assessment, List.of());
    }

    private static Summary summary(Json json, Text text, Assessment assessment, List<String> refutations) {
        List<Note> notes = assessment.remarks();
        List<String> warnings = new ArrayList<>(refutations);
        warnings.addAll(Keywords.WORDING.of(Keywords.needingAction(notes)));
        if (assessment.decision().filter(decision -> !decision.reached()).isPresent()) {
            warnings.add("The decision falls short of its aim. Its figures say what it reaches, and the notes why.");
        }
        List<String> worded = Keywords.WORDING.of(notes);
        worded.stream().filter(note -> !refutations.contains(note)).forEach(note -> text.paragraph("Note: " + note));
        return new Summary(
                json.putStrings("notes", worded).toString(),
                Keywords.reworded(text.printed()),
                Certificates.describe(assessment.certificate(), new Text()).printed(),
                warnings);
    }

    public Job<PredictionArrays> predict(Frame frame, EstimatorSettings settings) {
        return Job.start(progress -> {
            Table rows = frame.read(settings.laterReading(), model.schema());
            return new PredictionArrays(model.predict(rows, settings.workers()), rows.remarks());
        });
    }

    public Upcoming ahead(int steps) {
        Table next = model.ahead(steps);
        return new Upcoming(
                next.columns().stream()
                        .map(column -> column instanceof DateColumn ? SeriesText.cells(column) : column)
                        .toList(),
                next.columns().stream()
                        .filter(DateColumn.class::isInstance)
                        .map(Column::name)
                        .toList());
    }

    /** Each column's part, or else the {@code top} reasons in words. */
    public Job<Explained> explain(Frame frame, EstimatorSettings settings, @Nullable Integer top) {
        return Job.start(progress -> {
            Table rows = frame.read(settings.laterReading(), model.schema());
            Reasons reasons = model.explain(rows, settings.workers());
            IntFunction<List<ReasonsTable.Cell>> cells =
                    new ReasonsTable(model, top == null ? OptionalInt.empty() : OptionalInt.of(top)).cells(reasons);
            List<List<ReasonsTable.Cell>> table =
                    IntStream.range(0, rows.rows()).mapToObj(cells).toList();
            List<Column> columns = IntStream.range(0, table.get(0).size())
                    .mapToObj(j -> column(table.stream().map(row -> row.get(j)).toList()))
                    .toList();
            String[] strange = new PredictionArrays(reasons.predictions(), rows.remarks()).warnings();
            return new Explained(
                    columns,
                    Stream.concat(Stream.of(strange), reasons.notes().stream()).toList());
        });
    }

    private static Column column(List<ReasonsTable.Cell> cells) {
        String name = cells.get(0).name();
        return cells.get(0).text().isPresent()
                ? TextColumn.of(
                        name,
                        cells.stream().map(cell -> cell.text().orElseThrow()).toArray(String[]::new))
                : NumberColumn.of(
                        name,
                        cells.stream().mapToDouble(ReasonsTable.Cell::number).toArray());
    }

    public Job<Summary> certify(Frame frame, EstimatorSettings settings, Trial trial) {
        return Job.start(progress -> {
            Optional<String> group = Optional.ofNullable(trial.group());
            Optional<String> by = Optional.ofNullable(trial.by());
            ReadSettings reading = settings.laterReading();
            reading.optional = by.stream().toList();
            Schema schema = model.labelledSchema();
            if (group.isPresent() && model.design().group().isEmpty()) {
                schema = schema.with(new Field(group.get(), ColumnType.TEXT));
            }
            Evaluation evaluation =
                    model.evaluate(frame.read(reading, schema), group, trial.independent(), settings.workers());
            Delta delta = delta(trial.confidence());
            List<Refutation> refuted = evaluation.refutations(delta);
            Assessment assessment = evaluation.assess(
                    delta, trial.cap() == null ? OptionalDouble.empty() : OptionalDouble.of(trial.cap()));

            List<String> refutations =
                    refuted.stream().map(Refutation::sentence).toList();
            Json json = ModelJson.ofFreshRows(model, assessment, refuted);
            Text text = new Text();
            refutations.forEach(text::paragraph);
            AssessmentText.add(text, "Observed", model.task(), assessment);
            by.map(column -> new SubgroupText(column, evaluation.by(column, assessment), assessment.certificate()))
                    .ifPresent(subgroups -> {
                        subgroups.add(json);
                        subgroups.addTable(text.line("").paragraph(subgroups.lead()));
                    });
            return summary(json, text, assessment, refutations);
        });
    }

    private Delta delta(@Nullable Double confidence) {
        return confidence == null ? new EvaluationOptions().delta(model) : Delta.ofConfidence(confidence);
    }
}
