package dev.mercer.cli.options;

import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Measure;
import dev.mercer.internal.columns.Names;
import dev.mercer.io.ReadOptions;
import dev.mercer.io.Tables;
import dev.mercer.model.Model;
import dev.mercer.model.OutsidePredictions;
import dev.mercer.model.Task;
import dev.mercer.model.Terms;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Workers;
import dev.mercer.table.ColumnType;
import dev.mercer.table.Field;
import dev.mercer.table.Schema;
import dev.mercer.table.Table;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How {@code certify} and {@code compare} judge predictions, as a picocli mixin. */
public final class EvaluationOptions {
    @Option(
            names = "--confidence",
            paramLabel = "P",
            description = "How sure to be. Default: the fit's when one model is certified, and otherwise 0.95.")
    private @Nullable Double confidence;

    @Option(
            names = "--cap",
            paramLabel = "C",
            description = "The size at which an error is capped. Choose it before you see any result. Default: the"
                    + " fit's, or the larger of two models' own.")
    private @Nullable Double cap;

    @Option(
            names = "--independent",
            description = "Vouch that the rows are fresh and independent, even if they equal training rows or look like"
                    + " a series in time.")
    private boolean independent;

    @Option(
            names = "--target",
            paramLabel = "COLUMN",
            description = "The column that was predicted. Default: the model's.")
    private @Nullable String target;

    @Option(names = "--task", paramLabel = "TASK", description = "regression or classification.")
    private @Nullable Task task;

    @Option(
            names = "--column",
            paramLabel = "NAME",
            description = "Where a file of predictions has them. Default: its only column, or 'prediction'.")
    private @Nullable String column;

    @Option(
            names = "--range",
            paramLabel = "LO,HI",
            hideParamSyntax = true,
            split = ",",
            description = "A range that holds every possible target, in place of a cap. Predictions are clipped to it.")
    private List<Double> range = new ArrayList<>();

    @Option(names = "--group", paramLabel = "COLUMN", description = "Rows that share this count as one unit.")
    private @Nullable String group;

    @Option(
            names = "--time",
            paramLabel = "COLUMN",
            description = "The rows' dates or times. A series gives an estimate, and no guarantee.")
    private @Nullable String time;

    public Terms terms(Workers workers) {
        if (!range.isEmpty() && (range.size() != 2 || cap != null)) {
            throw new InputException("--range must be two numbers, such as 0,100, and does not go with --cap");
        }
        Optional<Measure.Bounded> measure = range.isEmpty()
                ? Optional.ofNullable(cap).map(Measure.CappedRmse::new)
                : Optional.of(new Measure.RangedRmse(range.get(0), range.get(1)));
        return new Terms(
                Optional.ofNullable(target),
                Optional.ofNullable(task),
                measure,
                Optional.ofNullable(group),
                Optional.ofNullable(time),
                independent,
                confidence == null ? Delta.DEFAULT : Delta.ofConfidence(confidence),
                workers);
    }

    /** From {@code --confidence}, or else the model's own. */
    public Delta delta(Model model) {
        double own = model.assessment().coverage().confidence();
        return Delta.ofConfidence(confidence != null ? confidence : own > 0 ? own : Delta.DEFAULT.confidence());
    }

    public OptionalDouble cap() {
        return cap == null ? OptionalDouble.empty() : OptionalDouble.of(cap);
    }

    public boolean independent() {
        return independent;
    }

    public Optional<String> group() {
        return Optional.ofNullable(group);
    }

    /** Whether the file to judge, a {@code model} or not, holds predictions. If not, these options would be ignored. */
    public boolean meansPredictions(Path file, boolean model) {
        if (!model && target != null) {
            return true;
        } else if (!model && Files.isRegularFile(file) && Files.isReadable(file)) {
            throw new InputException(file + " is not a Mercer model; if it holds another tool's predictions, name the"
                    + " column that they predict with --target");
        } else if (Stream.of(target, task, column, time).anyMatch(Objects::nonNull) || !range.isEmpty()) {
            throw new InputException("--target, --task, --column, --range and --time are for a file of predictions;"
                    + " a model has its own, so leave them out");
        }
        return false;
    }

    /** Another tool wrote this file, so the table's format options do not apply to it. */
    public OutsidePredictions predictions(Path file) {
        Table table = Tables.read(file);
        return column == null ? OutsidePredictions.of(table) : new OutsidePredictions(table, column);
    }

    /** The labelled rows, read once, with every column that any of {@code models} or of these options needs, and any {@code optional} ones. */
    public Table read(Path file, TableOptions format, List<Model> models, List<String> optional) {
        if (models.isEmpty()) {
            return Tables.read(file, format.options(target, group));
        }
        List<String> others = Stream.of(group, time).filter(Objects::nonNull).toList();
        return readFor(models, others, file, format.options().withOptional(optional));
    }

    /** The columns that the models need to be judged, and {@code others} as text. */
    public static Table readFor(List<Model> models, List<String> others, Path file, ReadOptions format) {
        Schema schema = models.get(0).labelledSchema();
        List<Field> wanted =
                new ArrayList<>(models.get(models.size() - 1).labelledSchema().fields());
        others.forEach(name -> wanted.add(new Field(name, ColumnType.TEXT)));
        for (Field field : wanted) {
            if (schema.fields().stream()
                    .noneMatch(known -> Names.key(known.name()).equals(Names.key(field.name())))) {
                schema = schema.with(field);
            }
        }
        return Tables.read(file, format, schema);
    }
}
