package dev.mercer.model;

import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Holdout;
import dev.mercer.certificate.Losses;
import dev.mercer.certificate.Measure;
import dev.mercer.internal.bounds.Planning;
import dev.mercer.numeric.InputException;
import dev.mercer.table.NumberColumn;
import java.util.OptionalLong;

/**
 * How many held-out rows, or groups, it takes to certify an error of at most {@code target} when {@code expected} is
 * what the model achieves. Both are error rates, or RMSEs under the measure's cap or range.
 *
 * @param ifAsExpected enough if the held-out error turns out at most the expected one, as it does about half the time
 * @param assured enough to succeed with probability {@link #ASSURANCE}, if the true error is at most the expected one
 * @param forAnyData enough to keep the bound's mean loss within the same gap of the observed one, whatever that is
 * @param fromPilot an estimate, with even chances, that uses the spread of a pilot's losses
 */
public record RowsNeeded(
        Measure.Bounded measure,
        double expected,
        double target,
        Delta delta,
        long ifAsExpected,
        long assured,
        long forAnyData,
        OptionalLong fromPilot) {
    /** The chance of success that {@link #assured} is for. */
    public static final double ASSURANCE = 0.9;

    /** From the two errors alone. */
    public static RowsNeeded of(Measure.Bounded measure, double expected, double target, Delta delta) {
        if (!(target > 0 && target < measure.figure(1))) {
            throw new InputException(
                    "--error must lie between 0 and " + NumberColumn.format(measure.figure(1)) + ", got " + target
                            + (measure instanceof Measure.ErrorRate
                                    ? "; 0.05 is an error rate of 5%, and an RMSE needs --cap or --range"
                                    : ""));
        } else if (!(expected >= 0 && expected < target)) {
            throw new InputException("no number of rows certifies an error of " + NumberColumn.format(target) + " when "
                    + (float) expected + " is expected; --error must be above the expected error, and that at least 0");
        }
        double mean = measure.meanLoss(expected);
        double most = measure.meanLoss(target);
        Delta level = level(measure, delta);
        return new RowsNeeded(
                measure,
                expected,
                target,
                delta,
                Planning.givenMean(mean, most, level),
                Planning.withAssurance(mean, most, level, Delta.ofConfidence(ASSURANCE)),
                Planning.forAnyData(mean, most, level),
                OptionalLong.empty());
    }

    /** From a pilot's losses, on rows that will not be among those that certify. */
    public static RowsNeeded of(Measure.Bounded measure, Losses pilot, double target, Delta delta) {
        RowsNeeded plain = of(measure, measure.figure(pilot.mean()), target, delta);
        long rows = Planning.fromPilot(pilot, measure.meanLoss(target), level(measure, delta));
        return new RowsNeeded(
                measure,
                plain.expected,
                target,
                delta,
                plain.ifAsExpected,
                plain.assured,
                plain.forAnyData,
                OptionalLong.of(rows));
    }

    static RowsNeeded of(Settings settings, double expected, double target) {
        if (settings.cap.isPresent()) {
            return of(new Measure.CappedRmse(settings.cap.getAsDouble()), expected, target, settings.delta);
        } else if (settings.range.isPresent()) {
            return of(settings.range.get(), expected, target, settings.delta);
        } else if (settings.task.orElse(Task.CLASSIFICATION) == Task.REGRESSION) {
            throw new InputException(Contest.NEEDS_CAP);
        }
        return of(new Measure.ErrorRate(), expected, target, settings.delta);
    }

    private static Delta level(Measure.Bounded measure, Delta delta) {
        return measure instanceof Measure.CappedRmse ? Holdout.partForCappedMean(delta) : delta;
    }
}
