package dev.mercer.theory.covering;

import dev.mercer.theory.Assume;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A constant b with |b| ≤ B added to every function: ln N⁺(ε + η) ≤ ln N(ε) + ln ⌈B/η⌉. This is (9.56) of Williamson,
 * Smola and Schölkopf (1999), corrected so that the errors in f and in b add.
 */
public record Offset(double bound) {
    /** The shares of the radius tried for b. A larger class leaves it less. */
    private static final double[] SHARES = {0.5, 0.25, 0.1, 0.03, 0.01, 1e-3, 1e-4, 1e-6};

    public Offset {
        Assume.nonNegative("B", bound);
    }

    /** ln of the number of shifts that cover [−B, B] at radius η. */
    public double lnShifts(double eta) {
        return Math.log(shifts(Assume.positive("eta", eta)));
    }

    GrowthCover addedTo(GrowthCover cover) {
        return bound == 0 ? cover : epsilon -> bestSplit(cover, epsilon);
    }

    private GrowthCover.Growth bestSplit(GrowthCover cover, double epsilon) {
        Map<Double, GrowthCover.Growth> growths = new ConcurrentHashMap<>();
        return m -> {
            double best = Double.POSITIVE_INFINITY;
            for (double share : SHARES) {
                double shifts = shifts(share * epsilon);
                double ln = growths.computeIfAbsent(epsilon - bound / shifts, cover::at)
                                .ln(m)
                        + Math.log(shifts);
                if (ln > best) {
                    break;
                }
                best = ln;
            }
            return best;
        };
    }

    private double shifts(double eta) {
        return Math.max(1, Math.ceil(bound / eta));
    }
}
