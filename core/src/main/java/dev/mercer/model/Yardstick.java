package dev.mercer.model;

import dev.mercer.certificate.Certificate;
import dev.mercer.certificate.Coverage;
import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Holdout;
import dev.mercer.certificate.Measure;
import dev.mercer.certificate.Outcomes;
import dev.mercer.internal.bounds.ClassError;
import dev.mercer.model.Assessment.ClassResult;
import dev.mercer.model.Assessment.CoverageClaim;
import dev.mercer.numeric.InputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * How a model is judged. All of it is fixed from the settings and the training rows, before any judging row is read.
 *
 * @param residualScale the root mean square of the training rows' out-of-sample errors
 * @param cap the cap that the user gave
 * @param guess the training rows' mean, or the code of their commonest class; NaN if they are unknown
 */
record Yardstick(
        Delta delta, Coverage coverage, boolean perClass, double residualScale, OptionalDouble cap, double guess) {
    private static final String NO_CAP = "the training rows left no error from which to set a cap; give one with --cap";

    /** This one at another confidence, and with {@code otherCap} if that is given. */
    Yardstick with(Delta otherDelta, OptionalDouble otherCap, Target target) {
        if (otherCap.isPresent() && target.classes().isPresent()) {
            throw new InputException("--cap is for regression, but the target holds classes; leave it out");
        }
        return new Yardstick(
                otherDelta, coverage, perClass, residualScale, otherCap.isPresent() ? otherCap : cap, guess);
    }

    /** What a guarantee from this many independent units would bound. */
    Optional<Measure.Bounded> measure(Target target, int units) {
        if (target.classes().isPresent()) {
            return Optional.of(new Measure.ErrorRate());
        } else if (cap.isPresent()) {
            return Optional.of(new Measure.CappedRmse(cap.getAsDouble()));
        } else if (target.range().isPresent()) {
            return Optional.of(target.range().get());
        }
        return residualScale > 0 && Double.isFinite(residualScale)
                ? Optional.of(Measure.CappedRmse.byDefault(residualScale, units))
                : Optional.empty();
    }

    /** This one with the cap of a guarantee that it gave, so that later bounds can be set beside that. */
    Yardstick after(Certificate certificate) {
        return certificate instanceof Certificate.Guarantee given && given.measure() instanceof Measure.CappedRmse own
                ? new Yardstick(delta, coverage, perClass, residualScale, OptionalDouble.of(own.cap()), guess)
                : this;
    }

    /** The error rate, or the RMSE with no cap. */
    static Measure plain(Target target) {
        return target.classes().isPresent() ? new Measure.ErrorRate() : new Measure.PlainRmse();
    }

    /** A guarantee, unless there is an {@code obstacle}, which completes "this is an estimate because". */
    Assessment assess(
            Scored scored, Optional<Measure.Bounded> bounded, Optional<String> obstacle, CoverageClaim claim) {
        Target target = scored.answers().target();
        Outcomes outcomes = scored.outcomes();
        Measure plain = plain(target);
        Certificate certificate = obstacle.isEmpty() && bounded.isPresent()
                ? Holdout.certify(bounded.get(), outcomes, delta)
                : Holdout.estimate(cap.isPresent() ? bounded.orElseThrow() : plain, outcomes, obstacle.orElse(NO_CAP));
        double[] guesses = new double[scored.rows()];
        Arrays.fill(guesses, guess);
        return new Assessment(
                certificate,
                scored.rows(),
                outcomes.observed(plain),
                Double.isNaN(guess) ? guess : new Outcomes(guesses, scored.actual(), outcomes.units()).observed(plain),
                claim,
                target.classes().isPresent() ? classes(scored, obstacle.isEmpty()) : List.of(),
                0,
                List.of());
    }

    private List<ClassResult> classes(Scored scored, boolean guaranteed) {
        List<String> labels = scored.answers().target().classes().orElseThrow().list();
        List<ClassResult> results = new ArrayList<>();
        for (ClassError error : ClassError.of(scored.outcomes(), labels.size(), delta)) {
            int[] rows = scored.rowsOfClass(error.label());
            results.add(new ClassResult(
                    labels.get(error.label()),
                    error.units(),
                    error.rate().observed(),
                    guaranteed ? OptionalDouble.of(error.rate().bound()) : OptionalDouble.empty(),
                    rows.length == 0 ? 0 : scored.select(rows).covered()));
        }
        return results;
    }

    /** The claim for thresholds that were set to reach this coverage. */
    CoverageClaim claim(Scored scored, boolean guaranteed) {
        return scored.claim(guaranteed, coverage.value(), delta, perClass);
    }
}
