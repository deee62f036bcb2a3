package dev.mercer.model;

import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Holdout;
import dev.mercer.certificate.Losses;
import dev.mercer.certificate.Measure;
import dev.mercer.internal.bounds.Planning;
import dev.mercer.internal.statistics.LearningCurve;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.internal.text.Wording;
import dev.mercer.numeric.InputException;
import dev.mercer.table.NumberColumn;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * An estimate, with no confidence level, of what more training rows would bring. It comes from fits on nested parts of
 * the rows that a fit would train on, so the rows that would certify that fit stay unread.
 *
 * @param points the mean loss at each size that was tried, smallest first
 * @param pilot the losses at the largest size, one for each row or group
 * @param trainingRows how many rows a fit on the table trains on
 */
public record Outlook(
        Measure.Bounded measure,
        List<LearningCurve.Point> points,
        LearningCurve curve,
        Losses pilot,
        int trainingRows,
        boolean grouped,
        Delta delta,
        List<Note> remarks) {
    public Outlook {
        points = List.copyOf(points);
        remarks = List.copyOf(remarks);
    }

    /** What a reader of the figures should know. */
    public List<String> notes() {
        return Wording.JAVA.of(remarks);
    }

    /** The most training rows that {@link #errorAt} speaks for. */
    public long reach() {
        return (long) LearningCurve.REACH * curve.largest();
    }

    /** The error rate or RMSE to expect after training on {@code rows} rows. */
    public double errorAt(long rows) {
        return measure.figure(Math.min(1, curve.at(rows)));
    }

    /** The held-out rows, or groups, needed to certify {@code error} for a model as good as the largest tried. */
    public RowsNeeded rowsToCertify(double error) {
        return RowsNeeded.of(measure, pilot, error, delta);
    }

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
            return of(measure, expected, target, delta, Optional.empty());
        }

        /** From a pilot's losses, on rows that will not be among those that certify. */
        public static RowsNeeded of(Measure.Bounded measure, Losses pilot, double target, Delta delta) {
            return of(measure, measure.figure(pilot.mean()), target, delta, Optional.of(pilot));
        }

        private static RowsNeeded of(
                Measure.Bounded measure, double expected, double target, Delta delta, Optional<Losses> pilot) {
            if (!(target > 0 && target < measure.figure(1))) {
                String most = NumberColumn.format(measure.figure(1));
                Note hint = Note.of(
                        "; 0.05 is an error rate of 5%, and an RMSE needs %s or %s", Setting.CAP, Setting.RANGE);
                throw InputException.of(
                        "%s must lie between 0 and %s, got %s%s",
                        Setting.ERROR, most, target, measure instanceof Measure.ErrorRate ? hint : "");
            } else if (!(expected >= 0 && expected < target)) {
                throw InputException.of(
                        "no number of rows certifies an error of %s when %s is expected; %s must be above the expected"
                                + " error, and that at least 0",
                        NumberColumn.format(target), (float) expected, Setting.ERROR);
            }
            double mean = measure.meanLoss(expected);
            double most = measure.meanLoss(target);
            Delta level = measure instanceof Measure.CappedRmse ? Holdout.partForCappedMean(delta) : delta;
            long ifAsExpected = Planning.givenMean(mean, most, level);
            long assured = Planning.withAssurance(mean, most, level, Delta.ofConfidence(ASSURANCE));
            long forAnyData = Planning.forAnyData(mean, most, level);
            OptionalLong fromPilot = pilot.stream()
                    .mapToLong(losses -> Planning.fromPilot(losses, most, level))
                    .findAny();
            return new RowsNeeded(measure, expected, target, delta, ifAsExpected, assured, forAnyData, fromPilot);
        }
    }
}
