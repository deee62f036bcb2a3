package dev.mercer.internal.watch;

import dev.mercer.certificate.Certificate;
import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Measure;
import dev.mercer.internal.response.Response;
import dev.mercer.internal.store.WatchState;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.InputException;
import dev.mercer.table.NumberColumn;
import java.util.Optional;
import java.util.OptionalDouble;

/** The limit on a model's error that a monitor is to refute: the user's, or else the certified one. */
public record ErrorLimit(OptionalDouble limit, OptionalDouble cap) {
    /** Where there is no certified cap, the cap is this many times the limit. */
    private static final double CAP_IN_LIMITS = 4;

    public WatchState.ErrorClaim start(Certificate certificate, Response target, Delta falseAlarm) {
        boolean numbers = target.kind() == Response.Kind.NUMBERS;
        Optional<Certificate.Guarantee> certified =
                certificate instanceof Certificate.Guarantee guarantee && !guarantee.vacuous()
                        ? Optional.of(guarantee)
                        : Optional.empty();
        if (limit.isEmpty() && (certified.isEmpty() || cap.isPresent())) {
            Note lack = certified.isEmpty()
                    ? Note.of("the model has no guarantee to refute")
                    : Note.of("no error is certified at that %s", Setting.CAP);
            throw InputException.of(
                    "%s; declare the %s that it must keep to with %s",
                    lack, numbers ? "RMSE" : "error rate", Setting.LIMIT);
        }
        double figure = limit.orElseGet(() -> certified.orElseThrow().bound());
        if (!(figure > 0 && Double.isFinite(figure))) {
            throw InputException.of("%s must be a positive number, got %s", Setting.LIMIT, figure);
        }
        Measure.Bounded measure = measure(certificate, target, figure);
        if (!(figure < measure.figure(1))) {
            Note remedy = numbers
                    ? Note.of("at which errors are capped; lower it, or raise %s", Setting.CAP)
                    : Note.of("such as 0.1 for an error rate of 10%");
            throw InputException.of(
                    "%s must be below %s, %s", Setting.LIMIT, NumberColumn.format(measure.figure(1)), remedy);
        }
        return new WatchState.ErrorClaim(
                measure, figure, limit.isEmpty(), WatchState.Wagers.start(measure.meanLoss(figure), falseAlarm));
    }

    private Measure.Bounded measure(Certificate certificate, Response target, double figure) {
        if (target.kind() == Response.Kind.CLASSES || cap.isPresent()) {
            return target.boundedError(cap).orElseThrow();
        }
        return certificate.measure() instanceof Measure.Bounded own && figure < own.figure(1)
                ? own
                : new Measure.CappedRmse(CAP_IN_LIMITS * figure);
    }

    /** Whether it asks for another claim than one that is being tested. */
    public boolean differsFrom(WatchState.ErrorClaim saved) {
        return limit.orElse(saved.limit()) != saved.limit()
                || (cap.isPresent() && !new Measure.CappedRmse(cap.getAsDouble()).equals(saved.measure()));
    }
}
