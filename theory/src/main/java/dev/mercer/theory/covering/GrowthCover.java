package dev.mercer.theory.covering;

import dev.mercer.theory.Assume;
import java.util.List;

/**
 * An upper bound on ln N(ε, m), the worst covering number on any m points of the domain (Williamson, Smola and
 * Schölkopf 1999, (9.6)). Centres may lie anywhere. Infinity means that no bound is known.
 */
@FunctionalInterface
public interface GrowthCover {
    /** The bound at one radius, as a function of the number of points. */
    @FunctionalInterface
    interface Growth {
        double ln(double m);
    }

    Growth at(double epsilon);

    default double ln(double epsilon, double m) {
        return at(Assume.positive("epsilon", epsilon)).ln(Assume.count("m", m));
    }

    /** The bound on a given set of m points. */
    default SampleCover on(double m) {
        return epsilon -> ln(epsilon, m);
    }

    /** Covers f + b as well, for every |b| ≤ B. */
    default GrowthCover withOffset(double bound) {
        return new Offset(bound).addedTo(this);
    }

    /** One ball suffices once the radius reaches a bound on |f|. */
    default GrowthCover trivialFrom(double supNorm) {
        return epsilon -> epsilon >= supNorm ? m -> 0 : at(epsilon);
    }

    /** The least of several bounds on one class. */
    static GrowthCover least(List<? extends GrowthCover> covers) {
        return epsilon -> {
            List<Growth> growths =
                    covers.stream().map(cover -> cover.at(epsilon)).toList();
            return m ->
                    growths.stream().mapToDouble(growth -> growth.ln(m)).min().orElse(Double.POSITIVE_INFINITY);
        };
    }
}
