package dev.mercer.internal.bounds;

import dev.mercer.certificate.Certificate;
import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Holdout;
import dev.mercer.certificate.Losses;
import dev.mercer.certificate.Measure;
import dev.mercer.certificate.Outcomes;
import dev.mercer.internal.sampling.Indices;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The error rate among the rows of one true class.
 *
 * @param label the class's code
 * @param units the rows, or groups, in which the class was seen; with none the rate is 0 and its bound is 1
 */
public record ClassError(int label, int units, Certificate.Share rate) {
    /**
     * The errors of the classes coded 0 to {@code classes} − 1. All their bounds hold together with probability at
     * least 1 − δ. With groups, a bound is about new groups that contain the class.
     */
    public static List<ClassError> of(Outcomes outcomes, int classes, Delta delta) {
        return IntStream.range(0, classes)
                .mapToObj(label -> ofOne(outcomes, label, delta.dividedBy(classes)))
                .toList();
    }

    private static ClassError ofOne(Outcomes outcomes, int label, Delta delta) {
        int[] rows = Indices.where(outcomes.units().rows(), row -> outcomes.actual(row) == label);
        if (rows.length == 0) {
            return new ClassError(label, 0, new Certificate.Share(0, 1));
        }
        Losses losses = outcomes.select(rows).losses(new Measure.ErrorRate());
        return new ClassError(
                label, losses.count(), Holdout.share(losses, outcomes.units().grouped(), delta));
    }
}
