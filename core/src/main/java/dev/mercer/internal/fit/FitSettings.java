package dev.mercer.internal.fit;

import dev.mercer.certificate.Basis;
import dev.mercer.certificate.Coverage;
import dev.mercer.certificate.Decision;
import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Measure;
import dev.mercer.internal.dependence.KnownRows;
import dev.mercer.internal.encoding.TableEncoder.Scaling;
import dev.mercer.internal.response.Response;
import dev.mercer.internal.scoring.Pipeline;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Progress;
import dev.mercer.numeric.Resources;
import dev.mercer.numeric.Workers;
import dev.mercer.table.Table;
import dev.mercer.tuning.Learner;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;

/**
 * What a fit is asked to do, once the method has become a learner.
 *
 * @param given the settings that the user did not leave at their defaults
 */
public record FitSettings(
        Data data, Guarantee guarantee, Method method, Set<Setting> given, long seed, Resources resources) {
    /** The columns' roles, and what the user says of the rows. */
    public record Data(
            Optional<String> target,
            Optional<Response.Kind> task,
            Optional<List<String>> features,
            List<String> dropped,
            List<String> text,
            List<String> notText,
            Optional<String> group,
            Optional<String> time,
            OptionalInt horizon,
            Optional<String> weight,
            boolean independent) {
        Data withGroup(String column) {
            return new Data(
                    target,
                    task,
                    features,
                    dropped,
                    text,
                    notText,
                    Optional.of(column),
                    time,
                    horizon,
                    weight,
                    independent);
        }
    }

    /** What is to be certified, and by which rows. */
    public record Guarantee(
            OptionalDouble holdout,
            Optional<Table> test,
            Basis basis,
            Delta delta,
            Coverage coverage,
            boolean coveragePerClass,
            OptionalDouble cap,
            Optional<Measure.RangedRmse> range,
            Optional<String> positive,
            Optional<Decision.Aim> aim) {}

    /**
     * How the model is learned.
     *
     * @param quick the same learner at the least effort, for estimates on the side
     * @param automatic whether the model's make and size are left to the search, this fit's or an earlier one's
     * @param mayBeConstant whether a constant may stand in for the learner's model, where the target never varies
     * @param barsText what keeps this fit from reading free text, if anything does
     */
    public record Method(
            Learner learner,
            Learner quick,
            Scaling denseScaling,
            Scaling sparseScaling,
            boolean intercept,
            boolean automatic,
            boolean mayBeConstant,
            Optional<Note> barsText,
            Optional<Ancestor> like) {}

    /** An earlier model, whose encoding and kernel are reused. {@code header} is that of its training table. */
    public record Ancestor(Pipeline pipeline, List<String> header, KnownRows known) {}

    /** Refuses any of the {@code others} that the user gave, since {@code what} would ignore it. */
    public static void refuse(Set<Setting> given, Note what, Setting... others) {
        for (Setting other : others) {
            if (given.contains(other)) {
                throw InputException.of("%s does not go with %s; leave one of them out", other, what);
            }
        }
    }

    public void refuse(Note what, Setting... others) {
        refuse(given, what, others);
    }

    public Workers workers() {
        return resources.workers();
    }

    public Delta delta() {
        return guarantee.delta;
    }

    public Optional<Ancestor> like() {
        return method.like;
    }

    /** For a fit within the fit, which reports no progress of its own. */
    public FitSettings quiet() {
        return new FitSettings(data, guarantee, method, given, seed, resources.withProgress(Progress.SILENT));
    }
}
