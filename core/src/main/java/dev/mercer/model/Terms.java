package dev.mercer.model;

import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Measure;
import dev.mercer.numeric.Workers;
import java.util.Optional;

/**
 * How labelled rows are to judge predictors. Settle all of it before you see any result. What is left empty is taken
 * from the Mercer models concerned.
 *
 * @param measure for regression, the cap or the declared range; for classes, what is to name the winner
 * @param group the column that names each row's group
 * @param time the column of times, if the rows are a series
 * @param independent whether you vouch that the rows are fresh, independent draws, as in {@link Model#evaluate}
 */
public record Terms(
        Optional<String> target,
        Optional<Task> task,
        Optional<Measure.Bounded> measure,
        Optional<String> group,
        Optional<String> time,
        boolean independent,
        Delta delta,
        Workers workers) {
    /** 95% confidence, on all cores, with the rest left to the models. */
    public static Terms defaults() {
        Optional<String> none = Optional.empty();
        return new Terms(
                none, Optional.empty(), Optional.empty(), none, none, false, Delta.DEFAULT, Workers.allCores());
    }

    public Terms withTarget(String column) {
        return new Terms(Optional.of(column), task, measure, group, time, independent, delta, workers);
    }

    public Terms withTask(Task other) {
        return new Terms(target, Optional.of(other), measure, group, time, independent, delta, workers);
    }

    public Terms withMeasure(Measure.Bounded other) {
        return new Terms(target, task, Optional.of(other), group, time, independent, delta, workers);
    }

    public Terms withGroup(String column) {
        return new Terms(target, task, measure, Optional.of(column), time, independent, delta, workers);
    }

    public Terms withTime(String column) {
        return new Terms(target, task, measure, group, Optional.of(column), independent, delta, workers);
    }

    public Terms withIndependent(boolean vouched) {
        return new Terms(target, task, measure, group, time, vouched, delta, workers);
    }

    public Terms withConfidence(double confidence) {
        return new Terms(target, task, measure, group, time, independent, Delta.ofConfidence(confidence), workers);
    }
}
