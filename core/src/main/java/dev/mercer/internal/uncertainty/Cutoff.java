package dev.mercer.internal.uncertainty;

import dev.mercer.certificate.Decision;
import dev.mercer.numeric.InputException;

/** Flags the rows whose probability of the class coded {@code positive} is at least the {@code threshold}. */
public record Cutoff(Decision.Aim aim, int positive, double threshold) {
    public Cutoff {
        if (!(positive >= 0 && threshold >= 0 && threshold <= 1)) {
            throw new InputException("a decision needs a class, and a threshold from 0 to 1");
        }
    }

    /** Whether the judging rows chose the threshold, so that they bound its aim only by the way in which they chose. */
    public boolean fromRows() {
        return !(aim instanceof Decision.Costs);
    }

    public boolean flags(double probability) {
        return probability >= threshold;
    }
}
