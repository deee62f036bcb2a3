package dev.mercer.model;

import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Losses;
import dev.mercer.certificate.Measure;
import dev.mercer.internal.statistics.LearningCurve;
import java.util.List;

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
        List<String> notes) {
    public Outlook {
        points = List.copyOf(points);
        notes = List.copyOf(notes);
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
}
