package dev.mercer.internal.bounds;

import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Losses;
import dev.mercer.internal.statistics.BinaryKl;
import dev.mercer.internal.statistics.SafeSearch;
import dev.mercer.numeric.InputException;
import java.util.function.DoublePredicate;

/** How many held-out units it takes to certify a mean loss of at most {@code target}, when less is expected. */
public final class Planning {
    private Planning() {}

    /** ln(1/δ)/(2(u − p)²): whatever the data, the bound then exceeds the observed mean by at most u − p. */
    public static long forAnyData(double expected, double target, Delta delta) {
        requireRoom(expected, target);
        double gap = target - expected;
        return roundedUp(delta.logInverse() / (2 * gap * gap));
    }

    /** ln(1/δ)/kl(p, u): enough if the observed mean turns out at most p, which it does about half the time. */
    public static long givenMean(double expected, double target, Delta delta) {
        requireRoom(expected, target);
        return roundedUp(delta.logInverse() / BinaryKl.divergence(expected, target));
    }

    /**
     * Enough to succeed with probability at least 1 − {@code failure} if the <em>true</em> mean is at most p. By
     * Chernoff's bound the observed mean passes q with probability at most exp(−n·kl(q, p)), and below q the target is
     * certified once n·kl(q, u) ≥ ln(1/δ); the q between p and u that needs the fewest rows is taken.
     */
    public static long withAssurance(double expected, double target, Delta delta, Delta failure) {
        requireRoom(expected, target);
        DoublePredicate assured = q -> BinaryKl.divergence(q, expected) * delta.logInverse()
                >= BinaryKl.divergence(q, target) * failure.logInverse();
        double worstObserved = SafeSearch.leastAbove(expected, target, assured);
        return givenMean(worstObserved, target, delta);
    }

    /**
     * The count at which the betting bound reaches the target if new losses are distributed as the pilot's. It is an
     * estimate that succeeds about half the time. The pilot's rows must not then be among those that certify.
     */
    public static long fromPilot(Losses pilot, double target, Delta delta) {
        requireRoom(pilot.mean(), target);
        double growth = -SafeSearch.leastOverBets(bet -> Math.log1p(-bet * target) - pilot.meanLogReturn(bet));
        return roundedUp(delta.logInverse() / growth);
    }

    private static void requireRoom(double expected, double target) {
        if (!(expected >= 0 && expected < target && target < 1)) {
            throw new InputException(
                    "planning needs 0 ≤ expected loss < target < 1, got " + expected + " and " + target);
        }
    }

    private static long roundedUp(double rows) {
        if (!(rows > 0 && rows < 1e15)) {
            throw new InputException("the target is too near the expected error for any number of rows; raise it");
        }
        return (long) Math.ceil(rows);
    }
}
