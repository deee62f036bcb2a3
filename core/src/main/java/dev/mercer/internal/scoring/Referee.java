package dev.mercer.internal.scoring;

import dev.mercer.certificate.Comparison;
import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Losses;
import dev.mercer.certificate.Measure;
import dev.mercer.internal.ranking.Events;
import dev.mercer.internal.text.Setting;
import dev.mercer.internal.uncertainty.Scored;
import dev.mercer.numeric.InputException;
import java.util.Arrays;

/** Sets two models' answers on the same rows against each other, by one measure. */
public record Referee(Measure.Bounded measure, Delta delta) {
    public double observed(Scored rows) {
        return measure instanceof Measure.Auc
                ? events(rows).roc().auc()
                : measure.figure(losses(rows).mean());
    }

    public Comparison compare(Scored first, Scored second) {
        Comparison comparison = Comparison.of(
                measure, losses(first), losses(second), first.units().grouped(), delta);
        return measure instanceof Measure.Auc ? comparison.observing(observed(first), observed(second)) : comparison;
    }

    private Losses losses(Scored rows) {
        if (measure instanceof Measure.Auc) {
            // With no pair to judge by, a tie leaves every difference possible.
            return events(rows).pairLosses().orElse(Losses.of(0.5));
        }
        return measure instanceof Measure.Brier ? rows.brier() : rows.outcomes().losses(measure);
    }

    /** Of two classes, either gives the same AUC. The first row's is one that both sides name alike. */
    private static Events events(Scored rows) {
        long present = Arrays.stream(rows.actual()).distinct().count();
        if (rows.answers().target().outputs() != 2
                || present != 2
                || Arrays.stream(rows.actual()).anyMatch(code -> code < 0)) {
            throw InputException.of(
                    "an AUC is of two classes, and needs rows of both and of no other; compare by another %s",
                    Setting.METRIC);
        }
        return Events.of(rows, (int) rows.actual()[0]);
    }
}
