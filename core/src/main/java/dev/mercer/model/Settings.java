package dev.mercer.model;

import dev.mercer.certificate.Basis;
import dev.mercer.certificate.Coverage;
import dev.mercer.certificate.Decision;
import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Measure.RangedRmse;
import dev.mercer.internal.fit.FitSettings;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.Resources;
import dev.mercer.table.Table;
import dev.mercer.tuning.Effort;
import dev.mercer.tuning.Learner;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;

/** A {@link Trainer}'s state. Only a fresh copy is ever changed, before a trainer takes it. */
final class Settings implements Cloneable {
    /** What the caller gave, for the provenance. */
    List<Provenance.Setting> recorded = List.of();

    Optional<String> target = Optional.empty();
    Optional<Task> task = Optional.empty();
    Optional<List<String>> features = Optional.empty();
    List<String> dropped = List.of();
    List<String> text = List.of();
    List<String> notText = List.of();
    /** Whether the points go to a solver of the caller's, which cannot read free text. */
    boolean solvedElsewhere;

    Optional<String> group = Optional.empty();
    Optional<String> time = Optional.empty();
    OptionalInt horizon = OptionalInt.empty();
    Optional<String> weight = Optional.empty();
    boolean independent;

    OptionalDouble holdout = OptionalDouble.empty();
    Optional<Table> test = Optional.empty();
    Basis basis = Basis.HOLDOUT;
    Delta delta = Delta.DEFAULT;
    Coverage coverage = Coverage.DEFAULT;
    boolean coveragePerClass;
    Optional<String> positive = Optional.empty();
    Optional<Decision.Aim> aim = Optional.empty();
    OptionalDouble cap = OptionalDouble.empty();
    Optional<RangedRmse> range = Optional.empty();

    long seed;
    Resources resources = Resources.defaults();

    Method method = Method.AUTO;
    Optional<Learner> learner = Optional.empty();
    Optional<Model> like = Optional.empty();
    Optional<Kernel> kernel = Optional.empty();
    OptionalDouble lengthScale = OptionalDouble.empty();
    OptionalDouble lambda = OptionalDouble.empty();
    Optional<Scale> scale = Optional.empty();
    OptionalInt centres = OptionalInt.empty();
    Effort effort = Effort.NORMAL;
    boolean intercept = true;
    OptionalDouble cost = OptionalDouble.empty();
    OptionalDouble epsilon = OptionalDouble.empty();
    OptionalDouble radius = OptionalDouble.empty();
    OptionalInt degree = OptionalInt.empty();

    Settings copy() {
        try {
            return (Settings) clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    /** The settings as the steps of a fit read them, for a table that is {@code sparse} or not. */
    FitSettings resolve(boolean sparse) {
        OptionalDouble share = basis == Basis.HOLDOUT ? holdout : OptionalDouble.of(holdout.orElse(0));
        return new FitSettings(
                new FitSettings.Data(
                        target,
                        task.map(Task::kind),
                        features,
                        dropped,
                        text,
                        notText,
                        group,
                        time,
                        horizon,
                        weight,
                        independent),
                new FitSettings.Guarantee(
                        share, test, basis, delta, coverage, coveragePerClass, cap, range, positive, aim),
                Learners.resolve(this, sparse),
                given(),
                seed,
                resources);
    }

    Set<Setting> given() {
        return recorded.stream()
                .flatMap(each -> Setting.withKey(each.name()).stream())
                .collect(Collectors.toSet());
    }

    void refuse(Note what, Setting... others) {
        FitSettings.refuse(given(), what, others);
    }

    /** Records a setting in place of any earlier value, or with no value forgets it. */
    void remember(String name, Optional<String> value) {
        recorded = new ArrayList<>(recorded);
        recorded.removeIf(setting -> setting.name().equals(name));
        value.ifPresent(text -> recorded.add(new Provenance.Setting(name, text)));
    }
}
