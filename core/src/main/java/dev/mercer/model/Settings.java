package dev.mercer.model;

import dev.mercer.certificate.Basis;
import dev.mercer.certificate.Coverage;
import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Measure.RangedRmse;
import dev.mercer.kernel.Kernel;
import dev.mercer.model.Provenance.Setting;
import dev.mercer.numeric.Resources;
import dev.mercer.table.Table;
import dev.mercer.tuning.Effort;
import dev.mercer.tuning.Learner;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/** A {@link Trainer}'s state. Only a fresh copy is ever changed, before a trainer takes it. */
final class Settings implements Cloneable {
    /** What the caller gave, for the provenance. */
    List<Setting> given = List.of();

    Optional<String> target = Optional.empty();
    Optional<Task> task = Optional.empty();
    Optional<List<String>> features = Optional.empty();
    List<String> dropped = List.of();
    Optional<String> group = Optional.empty();
    Optional<String> time = Optional.empty();
    Optional<String> weight = Optional.empty();
    boolean independent;

    OptionalDouble holdout = OptionalDouble.empty();
    Optional<Table> test = Optional.empty();
    Basis basis = Basis.HOLDOUT;
    Delta delta = Delta.DEFAULT;
    Coverage coverage = Coverage.DEFAULT;
    boolean coveragePerClass;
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

    /** Whether the caller gave the option of this command-line name. */
    boolean gave(String name) {
        for (Setting setting : given) {
            if (setting.name().equals(name)) {
                return true;
            }
        }
        return false;
    }

    /** Records an option in place of any earlier value, or with no value forgets it. */
    void remember(String name, Optional<String> value) {
        List<Setting> others = new ArrayList<>();
        for (Setting setting : given) {
            if (!setting.name().equals(name)) {
                others.add(setting);
            }
        }
        if (value.isPresent()) {
            others.add(new Setting(name, value.get()));
        }
        given = List.copyOf(others);
    }
}
