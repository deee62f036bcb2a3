package dev.mercer.cli.options;

import static java.util.Objects.requireNonNull;

import dev.mercer.certificate.Delta;
import dev.mercer.internal.columns.Names;
import dev.mercer.model.Scale;
import dev.mercer.model.Trainer;
import dev.mercer.numeric.InputException;
import dev.mercer.table.Table;
import dev.mercer.theory.approximation.BallApproximation;
import dev.mercer.theory.approximation.Distortion;
import dev.mercer.theory.learning.BestDimensionLearner;
import dev.mercer.theory.learning.BestRadiusLearner;
import dev.mercer.theory.learning.Declared;
import dev.mercer.theory.learning.Interval;
import dev.mercer.theory.learning.StructuralRiskLearner;
import dev.mercer.tuning.Learner;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code fit --select}: a model whose hypothesis space is chosen by a bound, as a picocli mixin. */
public final class SelectOptions {
    private enum Selection {
        SRM,
        RADIUS,
        DIMENSION
    }

    /** Theorem 6 allows any order below 1; {@code --smoothness} is the norm of this one. */
    private static final double ORDER = 0.5;

    @Option(
            names = "--select",
            paramLabel = "HOW",
            description =
                    "Choose the model by a bound of the papers: srm (a Gaussian's width and radius), radius or dimension. Needs --box, and --range for regression.")
    private @Nullable Selection selection;

    @Option(
            names = "--box",
            paramLabel = "LO..HI",
            description =
                    "For --select and show --theory: the range that every input will lie in, or one for each column, separated by commas.")
    private @Nullable String box;

    @Option(
            names = "--smoothness",
            paramLabel = "S",
            description =
                    "For --select radius, Q of Theorem 6 at r = 1/2; for dimension, S of Theorem 1. See 'mercer bound approximation'.")
    private @Nullable Double smoothness;

    @Option(
            names = "--noise",
            paramLabel = "V",
            description = "For --select radius or dimension: a bound on the noise's variance.")
    private @Nullable Double noise;

    @Option(
            names = "--width",
            paramLabel = "W",
            description = "For --select radius: the Gaussian's length scale, in sides of the box.")
    private @Nullable Double width;

    /** Whether {@code --select} was given. */
    public boolean given() {
        return selection != null;
    }

    /** Hands the trainer its learner, given the two ends of {@code --range}, if any. */
    public Trainer apply(Trainer trainer, List<Double> range, Delta delta) {
        boolean biasVariance = selection == Selection.RADIUS || selection == Selection.DIMENSION;
        Trainer recorded = record(trainer, "box", box, selection != null || box != null, "--select");
        recorded = record(recorded, "smoothness", smoothness, biasVariance, "--select radius or dimension");
        recorded = record(recorded, "noise", noise, biasVariance, "--select radius or dimension");
        recorded = record(recorded, "width", width, selection == Selection.RADIUS, "--select radius");
        if (selection == null) {
            return recorded;
        }
        Declared declared = new Declared(
                box(), range.isEmpty() ? Optional.empty() : Optional.of(new Interval(range.get(0), range.get(1))));
        Learner learner = switch (selection) {
            case SRM -> new StructuralRiskLearner(declared, delta);
            case RADIUS -> new BestRadiusLearner(declared, requireNonNull(width), approximation(), delta);
            case DIMENSION ->
                new BestDimensionLearner(
                        declared, requireNonNull(smoothness), Optional.empty(), requireNonNull(noise), delta);
        };
        return recorded.scale(Scale.NONE)
                .learner(learner, "select", selection.name().toLowerCase(Locale.ROOT));
    }

    private BallApproximation approximation() {
        return BallApproximation.theorem6(ORDER, Distortion.NONE, requireNonNull(smoothness), requireNonNull(noise));
    }

    /** Refuses a table whose inputs, which are the columns with no other role, refute a declared box. */
    public void check(Table table, List<String> roles) {
        if (box != null) {
            new Declared(box(), Optional.empty()).check(table.without(roles));
        }
    }

    private List<Interval> box() {
        String given = requireNonNull(box);
        return Interval.parse(given)
                .orElseThrow(() -> new InputException(
                        "--box takes ranges such as 0..1 or 0..1,-5..5, got " + Names.quoted(given)));
    }

    private static Trainer record(Trainer trainer, String name, @Nullable Object value, boolean needed, String user) {
        if (needed == (value == null)) {
            String advice = ", declared before looking at the data. See 'mercer fit --help'.";
            throw new InputException(
                    needed ? user + " needs --" + name + advice : "--" + name + " is only for " + user);
        }
        return value == null ? trainer : trainer.recording(name, value.toString());
    }
}
