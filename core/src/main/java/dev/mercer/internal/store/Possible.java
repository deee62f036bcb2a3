package dev.mercer.internal.store;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The numbers that a stored field can hold. A checksum shows that a file is as it was written, not that a sound program
 * wrote it. These checks come before each type's own, which are about how its fields agree.
 */
enum Possible {
    /** Among them figures about a solve, which a singular or overflowing one leaves undefined. No prediction reads them. */
    ANY(
            Double.NEGATIVE_INFINITY,
            Double.POSITIVE_INFINITY,
            true,
            "PolynomialFit.coefficients PolynomialFit.standardErrors PolynomialFit.conditionNumber"
                    + " PolynomialFit.roundingBound SvmTraining.objectives"),
    NUMBER(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, false, "Numeric.least Numeric.greatest Extent"),
    FINITE(-Double.MAX_VALUE, Double.MAX_VALUE, false, "Pipeline Recipe WatchState Usual Explanation.background"),
    POSITIVE(Double.MIN_VALUE, Double.MAX_VALUE, false, "Monomials.scales"),
    SIZE(
            0,
            Double.MAX_VALUE,
            false,
            "Widening.fixed Widening.relative Fan.misses Ahead.threshold Copy.column Warp.column Lookup.column DensePoints.categories Monomials.categories Seat.columns"
                    + " Seat.codes Yardstick.cap Assessment.rows Guarantee.observed ClassResult.units Bin.rows"
                    + " Provenance.trainingRows Provenance.heldOutRows ErrorClaim.limit Wager.totalLoss Batch.rows"
                    + " Yardstick.positive Sentry"),
    SIZE_OR_INFINITE(
            0,
            Double.POSITIVE_INFINITY,
            false,
            "Block.largest Intervals.threshold LabelSets.thresholds Ladder.scores RelativeError Yardstick.residualScale"),
    SIZE_OR_UNKNOWN(
            0,
            Double.POSITIVE_INFINITY,
            true,
            "SvmTraining.norms Assessment.error Assessment.baseline Alternative.error Estimate.observed"
                    + " CoverageClaim.meanSize"),
    /** A sum of shares may pass 1 by rounding. */
    SHARE(
            0,
            1 + 1e-9,
            false,
            "Pooled.weight KnownRows.matchRate CoverageClaim.level CoverageClaim.confidence ClassResult Bin Ranking Curve"),
    SHARE_OR_UNKNOWN(0, 1 + 1e-9, true, "CoverageClaim.observed");

    /** Arrays are checked in runs, since the JIT optimises a loop that is called often long before one that is long. */
    private static final int RUN = 64;

    private static final Map<String, Possible> RULES = new HashMap<>();

    static {
        for (Possible rule : values()) {
            for (String place : rule.places.split(" ", -1)) {
                RULES.put(place, rule);
            }
        }
    }

    private final double least;
    private final double most;
    private final boolean mayBeUnknown;

    /** Stored types, or types and fields. What no rule lists follows the field that holds it. */
    private final String places;

    Possible(double least, double most, boolean mayBeUnknown, String places) {
        this.places = places;
        this.least = least;
        this.most = most;
        this.mayBeUnknown = mayBeUnknown;
    }

    /** The rule for a field of a record that stands where this one holds. A user's own type checks itself. */
    Possible within(String type, String field) {
        return type.contains(".") ? ANY : RULES.getOrDefault(type + "." + field, RULES.getOrDefault(type, this));
    }

    /** A number in {@code value}, or in its lists and arrays, that breaks this rule. Records are not looked into. */
    @Nullable
    Number breach(@Nullable Object value) {
        if (value instanceof Number number) {
            return allows(number.doubleValue()) ? null : number;
        } else if (value instanceof double[] reals) {
            for (int from = 0; from < reals.length; from += RUN) {
                int found = breach(reals, from, Math.min(reals.length - from, RUN) + from);
                if (found >= 0) {
                    return reals[found];
                }
            }
        } else if (value instanceof int[] ints) {
            for (int whole : ints) {
                if (!allows(whole)) {
                    return whole;
                }
            }
        } else if (value instanceof Iterable<?> list) {
            for (Object each : list) {
                Number found = breach(each);
                if (found != null) {
                    return found;
                }
            }
        }
        return null;
    }

    private int breach(double[] reals, int from, int to) {
        for (int i = from; i < to; i++) {
            if (!allows(reals[i])) {
                return i;
            }
        }
        return -1;
    }

    private boolean allows(double value) {
        return (value >= least && value <= most) || (mayBeUnknown && Double.isNaN(value));
    }
}
