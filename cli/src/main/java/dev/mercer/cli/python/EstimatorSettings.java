package dev.mercer.cli.python;

import dev.mercer.certificate.Basis;
import dev.mercer.cli.options.ModelFiles;
import dev.mercer.cli.options.ResourceOptions;
import dev.mercer.internal.columns.Names;
import dev.mercer.internal.io.source.ReadSettings;
import dev.mercer.internal.kernel.Kernels;
import dev.mercer.internal.loops.Blas;
import dev.mercer.internal.text.Setting;
import dev.mercer.model.Mercer;
import dev.mercer.model.Method;
import dev.mercer.model.Scale;
import dev.mercer.model.Task;
import dev.mercer.model.Trainer;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Workers;
import dev.mercer.table.Column;
import dev.mercer.table.Field;
import dev.mercer.table.Table;
import dev.mercer.tuning.Effort;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An estimator's parameters, as the settings of the trainer and the reader. */
public final class EstimatorSettings {
    private final Map<Setting, List<String>> given = new EnumMap<>(Setting.class);

    /** Gives a parameter its value as text: one word, or one for each item of a list. */
    public void set(String parameter, String[] words) {
        Setting setting = Stream.of(Setting.values())
                .filter(each -> Keywords.name(each).equals(parameter))
                .findFirst()
                .orElseThrow(() -> new InputException("there is no parameter " + Names.quoted(parameter)));
        given.put(setting, List.of(words));
    }

    /** Starts the fit, with the rows of any {@code test} frame as those held out. A bad parameter is refused at once. */
    public Job<FittedModel> fit(Frame frame, @Nullable Frame test) {
        Trainer trainer = trainer();
        Blas.preload();
        return Job.start(progress -> {
            Table rows = frame.read(reading(), null);
            Trainer told = trainer.progress(progress);
            if (test != null) {
                List<Field> fields = rows.without(words(Setting.WEIGHT)).columns().stream()
                        .map(Column::field)
                        .toList();
                told = told.test(test.read(laterReading(), rows.schema(fields, word(Setting.TARGET))));
            }
            return new FittedModel(told.fit(rows));
        });
    }

    Workers workers() {
        return given.containsKey(Setting.THREADS) ? new Workers(count(Setting.THREADS)) : Workers.allCores();
    }

    /** How to read rows for a fitted model, which knows the rest. */
    ReadSettings laterReading() {
        ReadSettings settings = new ReadSettings();
        settings.asWritten = words(Setting.AS_WRITTEN);
        return settings;
    }

    private ReadSettings reading() {
        ReadSettings settings = laterReading();
        settings.target = word(Setting.TARGET);
        settings.identifiers = words(Setting.GROUP);
        settings.dropped = words(Setting.DROP);
        settings.categorical = words(Setting.CATEGORICAL);
        settings.missing = words(Setting.MISSING);
        if (given.containsKey(Setting.FEATURES)) {
            settings.only = new ArrayList<>(words(Setting.FEATURES));
            Stream.of(Setting.TIME, Setting.WEIGHT).map(this::words).forEach(settings.only::addAll);
        }
        return settings;
    }

    private Trainer trainer() {
        Trainer trainer = Mercer.trainer();
        for (Setting setting : given.keySet()) {
            trainer = with(trainer, setting);
        }
        return trainer;
    }

    private Trainer with(Trainer trainer, Setting setting) {
        return switch (setting) {
            case TARGET -> trainer.target(word(setting));
            case TASK -> trainer.task(choice(setting, Task.values()));
            case FEATURES -> trainer.features(words(setting));
            case DROP -> trainer.drop(words(setting));
            case TEXT -> trainer.text(words(setting));
            case NOT_TEXT -> trainer.notText(words(setting));
            case GROUP -> trainer.group(word(setting));
            case TIME -> trainer.time(word(setting));
            case HORIZON -> trainer.horizon(count(setting));
            case WEIGHT -> trainer.weight(word(setting));
            case INDEPENDENT -> trainer.independent(truth(setting));
            case HOLDOUT -> trainer.holdout(number(setting));
            case CERTIFICATE -> trainer.certificate(Basis.named(word(setting)));
            case CONFIDENCE -> trainer.confidence(number(setting));
            case COVERAGE -> trainer.coverage(number(setting));
            case COVERAGE_PER_CLASS -> trainer.coveragePerClass(truth(setting));
            case POSITIVE -> trainer.positive(word(setting));
            case RECALL -> trainer.recall(number(setting));
            case PRECISION -> trainer.precision(number(setting));
            case COSTS -> trainer.costs(ofPair(setting, 0), ofPair(setting, 1));
            case CAP -> trainer.cap(number(setting));
            case RANGE -> trainer.range(ofPair(setting, 0), ofPair(setting, 1));
            case SEED -> trainer.seed(parsed(setting, "a whole number", Long::valueOf));
            case THREADS -> trainer.threads(count(setting));
            case MEMORY -> trainer.memory(parsed(setting, "a size such as '2g' or '800m'", ResourceOptions::bytes));
            case METHOD -> trainer.method(choice(setting, Method.values()));
            case LIKE -> trainer.like(ModelFiles.load(Path.of(word(setting)))).recording(setting.key(), word(setting));
            case KERNEL ->
                trainer.kernel(
                                kernelHasTheDegree()
                                        ? Kernels.named(word(setting), count(Setting.DEGREE))
                                        : Kernels.named(word(setting)))
                        .recording(setting.key(), word(setting));
            case DEGREE ->
                kernelHasTheDegree() ? trainer.recording(setting.key(), word(setting)) : trainer.degree(count(setting));
            case LENGTH_SCALE -> trainer.lengthScale(number(setting));
            case LAMBDA -> trainer.lambda(number(setting));
            case SCALE -> trainer.scale(choice(setting, Scale.values()));
            case CENTRES -> trainer.centres(count(setting));
            case EFFORT -> trainer.effort(choice(setting, Effort.values()));
            case INTERCEPT -> trainer.intercept(truth(setting));
            case COST -> trainer.cost(number(setting));
            case EPSILON -> trainer.epsilon(number(setting));
            case RADIUS -> trainer.radius(number(setting));
            case CATEGORICAL, MISSING, AS_WRITTEN -> trainer.recording(setting.key(), String.join(",", words(setting)));
            default -> throw InputException.of("%s is no setting of a fit", setting);
        };
    }

    private boolean kernelHasTheDegree() {
        return given.containsKey(Setting.KERNEL)
                && given.containsKey(Setting.DEGREE)
                && !Kernels.named(word(Setting.KERNEL), 1).equals(Kernels.named(word(Setting.KERNEL), 2));
    }

    private List<String> words(Setting setting) {
        return given.getOrDefault(setting, List.of());
    }

    private String word(Setting setting) {
        return parsed(setting, "one value", Function.identity());
    }

    private double number(Setting setting) {
        return parsed(setting, "a number", Double::valueOf);
    }

    private int count(Setting setting) {
        return parsed(setting, "a whole number", Integer::valueOf);
    }

    private boolean truth(Setting setting) {
        return switch (word(setting)) {
            case "True" -> true;
            case "False" -> false;
            default -> throw refusal(setting, "True or False");
        };
    }

    private <E extends Enum<E>> E choice(Setting setting, E[] choices) {
        List<String> names = Stream.of(choices)
                .map(each -> each.name().toLowerCase(Locale.ROOT))
                .toList();
        int place = names.indexOf(word(setting));
        if (place < 0) {
            throw refusal(setting, "one of " + Names.listed(names));
        }
        return choices[place];
    }

    private double ofPair(Setting setting, int place) {
        return parsed(setting, 2, place, "two numbers", Double::valueOf);
    }

    private <T> T parsed(Setting setting, String expected, Function<String, T> parser) {
        return parsed(setting, 1, 0, expected, parser);
    }

    private <T> T parsed(Setting setting, int length, int place, String expected, Function<String, T> parser) {
        if (words(setting).size() != length) {
            throw refusal(setting, expected);
        }
        try {
            return parser.apply(words(setting).get(place));
        } catch (IllegalArgumentException e) {
            throw refusal(setting, expected);
        }
    }

    private InputException refusal(Setting setting, String expected) {
        String got = words(setting).isEmpty() ? "nothing" : Names.listed(words(setting));
        return new InputException("'" + Keywords.name(setting) + "' must be " + expected + ", got " + got);
    }
}
