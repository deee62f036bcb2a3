package dev.mercer.model;

import dev.mercer.certificate.Basis;
import dev.mercer.certificate.Coverage;
import dev.mercer.certificate.Decision;
import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Measure;
import dev.mercer.internal.dependence.Beyond;
import dev.mercer.internal.text.Setting;
import dev.mercer.internal.text.Words;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Progress;
import dev.mercer.numeric.Resources;
import dev.mercer.numeric.Workers;
import dev.mercer.table.Field;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import dev.mercer.tuning.Effort;
import dev.mercer.tuning.Learner;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Consumer;

/**
 * The settings of a fit, as an immutable value: each method returns a new trainer, and the same trainer on the same rows
 * gives the same model. Whatever is not set is tuned on the training rows, or has a safe default.
 *
 * <p>Bad settings and bad data throw {@link InputException}. Interrupting the thread ends a fit with a
 * {@link java.util.concurrent.CancellationException}.
 */
public final class Trainer {
    private final Settings settings;

    Trainer(Settings settings) {
        this.settings = settings;
    }

    /** Holds out some rows, fits a model on the rest, and certifies it on the former. */
    public Model fit(Table rows) {
        return run(rows).model();
    }

    /** Fits rows of numbers, with NaN for a missing cell. The columns are named {@code x1}, {@code x2}… and {@code y}. */
    public Model fit(double[][] x, double[] y) {
        if (x.length != y.length) {
            throw new InputException("there are " + Words.rows(x.length) + " and " + Words.count(y.length, "target")
                    + "; give one target for each row");
        }
        return target("y").fit(Table.of(x).with(NumberColumn.of("y", y)));
    }

    /** As {@link #fit(Table)}, and tells which rows were held out. */
    public Fit run(Table rows) {
        return new Fitting(settings, rows).run();
    }

    /** Estimates what more rows would bring to a fit with these settings. It takes up to 25 smaller fits. */
    public Outlook outlook(Table rows) {
        return problem(settings, rows, Beyond.NOTHING).outlook();
    }

    /**
     * The held-out rows needed to certify an {@code error} at this trainer's confidence, when a lower one is expected.
     * Both are RMSEs if the trainer has a cap or a range, and error rates otherwise.
     */
    public Outlook.RowsNeeded rowsToCertify(double error, double expected) {
        Optional<Measure.Bounded> rmse = settings.cap.isPresent()
                ? Optional.of(new Measure.CappedRmse(settings.cap.getAsDouble()))
                : settings.range.map(range -> range);
        if (rmse.isEmpty() && settings.task.equals(Optional.of(Task.REGRESSION))) {
            throw new InputException(Contest.NEEDS_CAP);
        }
        return Outlook.RowsNeeded.of(rmse.orElseGet(Measure.ErrorRate::new), expected, error, settings.delta);
    }

    /** The first step of a fit alone, for a caller that solves elsewhere: it checks, splits and encodes the rows. No column is read as free text. */
    public Problem prepare(Table rows) {
        return prepare(rows, Beyond.NOTHING);
    }

    /** As {@link #prepare(Table)}, for a sample of a cluster's rows, each with a target and a weight above 0. */
    public Problem prepare(Table rows, Beyond beyond) {
        Settings elsewhere = settings.copy();
        elsewhere.solvedElsewhere = true;
        return problem(elsewhere, rows, beyond);
    }

    private static Problem problem(Settings settings, Table rows, Beyond beyond) {
        if (settings.basis != Basis.HOLDOUT) {
            throw InputException.of(
                    "%s decides how the model is built, so it is only for a whole fit on one machine; leave it out",
                    Setting.CERTIFICATE.is(settings.basis.key()));
        }
        return new Problem(new Fitting(settings, rows), beyond);
    }

    /** The column to predict. A sparse table has its label as the default. */
    public Trainer target(String column) {
        return with(Setting.TARGET, column, next -> next.target = Optional.of(column));
    }

    /** By default, text and numbers of exactly two values are classes, and other numbers are regressed. */
    public Trainer task(Task task) {
        return with(Setting.TASK, task, next -> next.task = Optional.of(task));
    }

    /** The only columns to learn from. By default they are all but the target, group, time and weight. */
    public Trainer features(List<String> columns) {
        return with(
                Setting.FEATURES, String.join(",", columns), next -> next.features = Optional.of(List.copyOf(columns)));
    }

    /** Columns not to learn from. */
    public Trainer drop(List<String> columns) {
        return change(Setting.DROP.key(), listed(columns), next -> next.dropped = List.copyOf(columns));
    }

    /** Columns to read as free text, besides those that are found to be. */
    public Trainer text(List<String> columns) {
        return change(Setting.TEXT.key(), listed(columns), next -> next.text = List.copyOf(columns));
    }

    /** Columns never to take for free text. Each is then categories, or is left out if it names its rows. */
    public Trainer notText(List<String> columns) {
        return change(Setting.NOT_TEXT.key(), listed(columns), next -> next.notText = List.copyOf(columns));
    }

    private static Optional<String> listed(List<String> columns) {
        return columns.isEmpty() ? Optional.empty() : Optional.of(String.join(",", columns));
    }

    /** Rows with the same value here, such as a patient's, stay together in every split. Claims are about new groups. */
    public Trainer group(String column) {
        return with(Setting.GROUP, column, next -> next.group = Optional.of(column));
    }

    /**
     * The rows' dates or times. A series of numbers, or one in each {@link #group}, is then {@linkplain Model#forecast
     * forecast}; other rows get an ordinary model. Either way the latest rows measure it, every figure is an estimate,
     * and the model then learns from those rows too, unless {@link #holdout} or {@link #test} keeps them apart.
     */
    public Trainer time(String column) {
        return with(Setting.TIME, column, next -> next.time = Optional.of(column));
    }

    /** How many steps ahead a forecast's error is measured. By default it is a season, or at least 12 steps. */
    public Trainer horizon(int steps) {
        positive(Setting.HORIZON, steps);
        return with(Setting.HORIZON, steps, next -> next.horizon = OptionalInt.of(steps));
    }

    /** How much each row counts in the fit. Rows of weight 0 are left out. The certificate is unweighted. */
    public Trainer weight(String column) {
        return with(Setting.WEIGHT, column, next -> next.weight = Optional.of(column));
    }

    /** Vouches that the rows are independent draws, even if they look like copies, units or a series in time. */
    public Trainer independent(boolean vouched) {
        return flag(Setting.INDEPENDENT, vouched, next -> next.independent = vouched);
    }

    /**
     * The share of rows kept for the certificate. At 0 all rows train, and every figure is an estimate. The default is
     * 0.2, at most 10,000 rows, and 0 where that would be too few to certify anything.
     */
    public Trainer holdout(double share) {
        if (!(share >= 0 && share < 1)) {
            throw InputException.of(
                    "%s is a share of the rows, from 0 up to but not 1, got %s", Setting.HOLDOUT, share);
        }
        return with(Setting.HOLDOUT, share, next -> next.holdout = OptionalDouble.of(share));
    }

    /** Held-out rows of their own, so that all the rows given to {@link #fit} train. */
    public Trainer test(Table rows) {
        return with(Setting.TEST, rows.source(), next -> next.test = Optional.of(rows));
    }

    /** The argument that the guarantee rests on: held-out rows by default, or one that spends none. */
    public Trainer certificate(Basis basis) {
        return with(Setting.CERTIFICATE, basis.key(), next -> next.basis = basis);
    }

    /** How sure each guarantee is: 0.95 by default. */
    public Trainer confidence(double confidence) {
        return with(Setting.CONFIDENCE, confidence, next -> next.delta = Delta.ofConfidence(confidence));
    }

    /** The share of new rows that intervals or label sets cover: 0.9 by default. */
    public Trainer coverage(double coverage) {
        return with(Setting.COVERAGE, coverage, next -> next.coverage = new Coverage(coverage));
    }

    /** Makes label sets reach the coverage in each class that the training rows have, not only over all rows. */
    public Trainer coveragePerClass(boolean perClass) {
        return flag(Setting.COVERAGE_PER_CLASS, perClass, next -> next.coveragePerClass = perClass);
    }

    /** The class of interest, which rankings, decisions and reasons are about. Of two, the default is the rarer. */
    public Trainer positive(String label) {
        return with(Setting.POSITIVE, label, next -> next.positive = Optional.of(label));
    }

    /** Gives the model a {@link Decision} that catches at least this share of the class of interest. */
    public Trainer recall(double least) {
        return with(Setting.RECALL, least, next -> next.aim = Optional.of(new Decision.Recall(least)));
    }

    /** Gives the model a {@link Decision} whose flagged rows have the class of interest at least this often. */
    public Trainer precision(double least) {
        return with(Setting.PRECISION, least, next -> next.aim = Optional.of(new Decision.Precision(least)));
    }

    /** Gives the model the cheapest {@link Decision}, for these costs of flagging a row wrongly and of missing one. */
    public Trainer costs(double falsePositive, double falseNegative) {
        Decision.Aim aim = new Decision.Costs(falsePositive, falseNegative);
        String text = NumberColumn.format(falsePositive) + "," + NumberColumn.format(falseNegative);
        return with(Setting.COSTS, text, next -> next.aim = Optional.of(aim));
    }

    /** The size at which the certificate caps an error. By default it is set from the training rows. */
    public Trainer cap(double cap) {
        return with(Setting.CAP, cap, next -> next.cap = OptionalDouble.of(new Measure.CappedRmse(cap).cap()));
    }

    /** Declares a range that holds every possible target. Predictions are clipped to it, and the plain RMSE is certified. */
    public Trainer range(double low, double high) {
        String text = NumberColumn.format(low) + "," + NumberColumn.format(high);
        return with(Setting.RANGE, text, next -> next.range = Optional.of(new Measure.RangedRmse(low, high)));
    }

    /** Decides every random choice: 0 by default. Trying seeds until the certificate pleases voids it. */
    public Trainer seed(long seed) {
        return with(Setting.SEED, seed, next -> next.seed = seed);
    }

    /** The threads, memory and progress listener, all at once. */
    public Trainer resources(Resources resources) {
        return change("resources", Optional.empty(), next -> next.resources = resources);
    }

    /** All cores by default. The count changes a model by rounding at most. */
    public Trainer threads(int count) {
        return resources(settings.resources.withWorkers(new Workers(count)));
    }

    /** Plans the fit so that the whole process stays within this many bytes. The heap's own limit is yours to set. */
    public Trainer memory(long bytes) {
        return resources(settings.resources.withinProcess(bytes));
    }

    /** Hears each stage of the fit. */
    public Trainer progress(Progress listener) {
        return resources(settings.resources.withProgress(listener));
    }

    /** {@link Method#AUTO} by default. */
    public Trainer method(Method method) {
        return with(Setting.METHOD, method, next -> next.method = method);
    }

    /** A method of your own, in place of {@link #method} and its settings. It gets the same certificate and intervals. */
    public Trainer learner(Learner learner) {
        return learner(learner, Setting.LEARNER.key(), "custom");
    }

    /** As {@link #learner(Learner)}, recorded in the model's provenance as the given option. */
    public Trainer learner(Learner learner, String option, String value) {
        return change(option, Optional.of(value), next -> next.learner = Optional.of(learner));
    }

    /**
     * Reuses a model's encoding and learned kernel, and so skips the search. The rows that chose that kernel may train
     * the new model, but are never held out to certify it. Its target, group and time columns are the defaults.
     * A forecast lends only its columns, since its kernels follow the latest rows and are learned again.
     */
    public Trainer like(Model old) {
        return with(Setting.LIKE, "MODEL", next -> {
            Optional<Forecast> forecast = old.forecast();
            next.like = forecast.isEmpty() ? Optional.of(old) : Optional.empty();
            next.features = next.features.or(() -> forecast.map(Forecast::columns));
            next.group = next.group.or(() -> forecast.flatMap(Forecast::group).map(Field::name));
            next.target = next.target.or(() -> Optional.of(old.target().name()));
            next.group = next.group.or(() -> old.design().group().map(Field::name));
            next.time = next.time.or(() -> old.design().time().map(Field::name));
        });
    }

    /**
     * One kernel, in place of the learned stack; {@link Mercer#kernel} has the built-in ones. To be saved, a kernel of
     * your own must be a record.
     */
    public Trainer kernel(Kernel kernel) {
        return with(Setting.KERNEL, kernel.name(), next -> next.kernel = Optional.of(kernel));
    }

    /** The kernel's width, in the units that {@link #scale} leaves. */
    public Trainer lengthScale(double length) {
        return with(Setting.LENGTH_SCALE, length, next -> next.lengthScale = positive(Setting.LENGTH_SCALE, length));
    }

    /** The penalty: the loss is the mean squared error plus λ‖f‖². */
    public Trainer lambda(double lambda) {
        return with(Setting.LAMBDA, lambda, next -> next.lambda = notNegative(Setting.LAMBDA, lambda));
    }

    /** Tuned by default; standard with a {@link #kernel}; none for a sparse table. */
    public Trainer scale(Scale scale) {
        return with(Setting.SCALE, scale, next -> next.scale = Optional.of(scale));
    }

    /** Rests the model on this many of the rows, which makes it smaller and quicker to use. */
    public Trainer centres(int count) {
        return with(Setting.CENTRES, count, next -> next.centres = OptionalInt.of(count));
    }

    /** How much work the search for a kernel does. */
    public Trainer effort(Effort effort) {
        return with(Setting.EFFORT, effort, next -> next.effort = effort);
    }

    /** Whether the model has a constant term, as it does by default. */
    public Trainer intercept(boolean fitted) {
        Optional<String> text = fitted ? Optional.empty() : Optional.of("none");
        return change(Setting.INTERCEPT.key(), text, next -> next.intercept = fitted);
    }

    /** A support vector machine's C. */
    public Trainer cost(double cost) {
        return with(Setting.COST, cost, next -> next.cost = positive(Setting.COST, cost));
    }

    /** The size of error that support vector regression ignores, in the target's units. */
    public Trainer epsilon(double epsilon) {
        return with(Setting.EPSILON, epsilon, next -> next.epsilon = notNegative(Setting.EPSILON, epsilon));
    }

    /** Fits least squares in a ball of this radius, in place of a penalty. */
    public Trainer radius(double radius) {
        return with(Setting.RADIUS, radius, next -> next.radius = positive(Setting.RADIUS, radius));
    }

    /** The degree of the polynomials of {@link Method#LINEAR}. */
    public Trainer degree(int degree) {
        return with(Setting.DEGREE, degree, next -> next.degree = OptionalInt.of(degree));
    }

    /**
     * Adds a setting to the model's {@link Provenance}, or rewords one, and changes nothing else. It is for what the
     * trainer cannot know, such as how the table was read.
     */
    public Trainer recording(String option, String value) {
        return change(option, Optional.of(value), next -> {});
    }

    private static OptionalDouble positive(Setting name, double value) {
        if (!(value > 0 && Double.isFinite(value))) {
            throw InputException.of("%s must be a positive number, got %s", name, value);
        }
        return OptionalDouble.of(value);
    }

    private static OptionalDouble notNegative(Setting name, double value) {
        if (!(value >= 0 && Double.isFinite(value))) {
            throw InputException.of("%s must be 0 or more, got %s", name, value);
        }
        return OptionalDouble.of(value);
    }

    private Trainer flag(Setting name, boolean on, Consumer<Settings> edit) {
        return change(name.key(), on ? Optional.of("") : Optional.empty(), edit);
    }

    private Trainer with(Setting name, Object value, Consumer<Settings> edit) {
        String text = value instanceof Double number ? NumberColumn.format(number) : value.toString();
        return change(name.key(), Optional.of(value instanceof Enum<?> ? text.toLowerCase(Locale.ROOT) : text), edit);
    }

    private Trainer change(String name, Optional<String> value, Consumer<Settings> edit) {
        Settings next = settings.copy();
        edit.accept(next);
        next.remember(name, value);
        return new Trainer(next);
    }
}
