package dev.mercer.internal.uncertainty;

import dev.mercer.certificate.Certificate;
import dev.mercer.certificate.Coverage;
import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Measure;
import dev.mercer.internal.response.Response;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/**
 * How a model is judged. All of it is fixed from the settings and the training rows, before any judging row is read.
 *
 * @param residualScale the root mean square of the training rows' out-of-sample errors
 * @param cap the cap that the user gave
 * @param guess the training rows' mean, or the code of their commonest class; NaN if they are unknown
 * @param positive the code of the class of interest, where one was named or there are two; formats before 6 have none
 */
public record Yardstick(
        Delta delta,
        Coverage coverage,
        boolean perClass,
        double residualScale,
        OptionalDouble cap,
        double guess,
        OptionalInt positive) {

    /** This one at another confidence, and with {@code otherCap} if that is given. */
    public Yardstick with(Delta otherDelta, OptionalDouble otherCap) {
        return new Yardstick(
                otherDelta, coverage, perClass, residualScale, otherCap.isPresent() ? otherCap : cap, guess, positive);
    }

    /** The code of the class of interest, if the target has one. */
    public OptionalInt positive(Response target) {
        return positive.isEmpty() && target.outputs() == 2 ? OptionalInt.of(guess == 1 ? 0 : 1) : positive;
    }

    /** What a guarantee from this many independent units would bound. */
    public Optional<Measure.Bounded> measure(Response target, int units) {
        return target.boundedError(cap)
                .or(() -> residualScale > 0 && Double.isFinite(residualScale)
                        ? Optional.of(Measure.CappedRmse.byDefault(residualScale, units))
                        : Optional.empty());
    }

    /** This one with the cap of a guarantee that it gave, so that later bounds can be set beside that. */
    public Yardstick after(Certificate certificate) {
        return certificate instanceof Certificate.Guarantee given && given.measure() instanceof Measure.CappedRmse own
                ? new Yardstick(delta, coverage, perClass, residualScale, OptionalDouble.of(own.cap()), guess, positive)
                : this;
    }
}
