package dev.mercer.cli.options;

import dev.mercer.cli.print.Terminal;
import dev.mercer.io.Tables;
import dev.mercer.model.Forecast;
import dev.mercer.model.Mercer;
import dev.mercer.model.Model;
import dev.mercer.model.Task;
import dev.mercer.model.Trainer;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Resources;
import dev.mercer.table.Column;
import dev.mercer.table.Field;
import dev.mercer.table.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** All that decides which model a table gives, as a picocli mixin. */
public final class FitOptions {
    /** Options that shape a model but that the trainer does not see as typed. Its provenance needs them too. */
    private static final List<String> AS_TYPED = List.of(
            "drop",
            "categorical",
            "like",
            "kernel",
            "degree",
            "separator",
            "decimal",
            "encoding",
            "date-order",
            "header",
            "sheet",
            "missing");

    @Spec
    private @Nullable CommandSpec spec;

    @Option(
            names = "--target",
            paramLabel = "COLUMN",
            order = -2, // Before the command's own options, which have picocli's default of -1.
            description = "The column to predict. Not needed for a LIBSVM file, or with --like.")
    private @Nullable String target;

    @Option(
            names = "--task",
            paramLabel = "TASK",
            description = "regression or classification. Default: classification for text or two values.")
    private @Nullable Task task;

    @Mixin
    private ColumnOptions columns = new ColumnOptions();

    @Option(
            names = "--text",
            paramLabel = "COLUMN",
            split = ",",
            description = "Columns to read as free text, by their words, where that is not detected.")
    private List<String> text = new ArrayList<>();

    @Option(
            names = "--not-text",
            paramLabel = "COLUMN",
            split = ",",
            description = "Columns never to take for free text.")
    private List<String> notText = new ArrayList<>();

    @Option(
            names = "--group",
            paramLabel = "COLUMN",
            description = "Rows that share this, such as a patient, stay together, and claims are about new groups.")
    private @Nullable String group;

    @Option(
            names = "--time",
            paramLabel = "COLUMN",
            description =
                    "The rows' dates or times. A series of numbers, or one in each group, is forecast. The latest rows give an estimate.")
    private @Nullable String time;

    @Option(
            names = "--horizon",
            paramLabel = "STEPS",
            description = "How far ahead a forecast's error is measured. Default: a season, or at least 12 steps.")
    private @Nullable Integer horizon;

    @Option(names = "--weight", paramLabel = "COLUMN", description = "How much each row counts in the fit.")
    private @Nullable String weight;

    @Option(
            names = "--independent",
            description = "Vouch that the rows are independent, even if they look like copies or a series in time.")
    private boolean independent;

    @Mixin
    private GuaranteeOptions guarantee = new GuaranteeOptions();

    @Mixin
    private DecisionOptions decision = new DecisionOptions();

    @Mixin
    private MethodOptions method = new MethodOptions();

    @Mixin
    private SelectOptions select = new SelectOptions();

    @Mixin
    private TableOptions format = new TableOptions();

    @Option(names = "--seed", paramLabel = "N", order = 899, description = "Decides every random choice. Default: 0.")
    private @Nullable Long seed;

    @Mixin
    private ResourceOptions resources = new ResourceOptions();

    /** Call it before {@link #read}, so that a bad option is refused at once. */
    public Trainer trainer(Terminal terminal) {
        method.likeModel().ifPresent(this::inheritRoles);
        Trainer trainer = Mercer.trainer().resources(resources(terminal)).independent(independent);
        trainer = target == null ? trainer : trainer.target(target);
        trainer = task == null ? trainer : trainer.task(task);
        trainer = columns.features().isEmpty() ? trainer : trainer.features(columns.features());
        trainer = trainer.text(text).notText(notText);
        trainer = group == null ? trainer : trainer.group(group);
        trainer = time == null ? trainer : trainer.time(time);
        trainer = horizon == null ? trainer : trainer.horizon(horizon);
        trainer = weight == null ? trainer : trainer.weight(weight);
        trainer = seed == null ? trainer : trainer.seed(seed);
        if (select.given() && method.shapesTheSpace()) {
            throw new InputException(
                    "--select fixes the space before seeing the data; leave out --like, --scale, --effort and --intercept");
        }
        return recordAsTyped(select.apply(
                method.apply(decision.apply(guarantee.apply(trainer))), guarantee.range(), guarantee.delta()));
    }

    /** The trainer would inherit these by itself, but the table must be read with them too. */
    private void inheritRoles(Model old) {
        target = target == null ? old.target().name() : target;
        group = group == null
                ? old.design()
                        .group()
                        .or(() -> old.forecast().flatMap(Forecast::group))
                        .map(Field::name)
                        .orElse(null)
                : group;
        time = time == null ? old.design().time().map(Field::name).orElse(null) : time;
    }

    private Trainer recordAsTyped(Trainer given) {
        Trainer trainer = given;
        for (String name : AS_TYPED) {
            List<String> words =
                    Objects.requireNonNull(spec).findOption("--" + name).originalStringValues();
            trainer = words.isEmpty() ? trainer : trainer.recording(name, String.join(",", words));
        }
        return trainer;
    }

    public Resources resources(Terminal terminal) {
        return resources.resources(terminal);
    }

    /** The columns of {@code file} that the fit needs. */
    public Table read(Path file) {
        List<String> roles =
                Stream.of(target, group, time, weight).filter(Objects::nonNull).toList();
        Table table = Tables.read(file, columns.narrow(format.options(target, group), roles));
        select.check(table, roles);
        return table;
    }

    /** Rows to hold out, read with the types of {@code training}. They need no weights. */
    public Table readLike(Path file, Table training) {
        Table wanted = weight == null ? training : training.without(List.of(weight));
        List<Field> fields = wanted.columns().stream().map(Column::field).toList();
        String label =
                target == null ? Column.Sparse.LABEL : training.column(target).name();
        return Tables.read(file, format.options(), training.schema(fields, label));
    }

    /** The model that {@code --like} names. */
    public @Nullable Path like() {
        return method.like();
    }
}
