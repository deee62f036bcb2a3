package dev.mercer.internal.store;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The numbers that a stored field can hold. A checksum shows that a file is as it was written, not that a sound program
 * wrote it. These checks come before each type's own, which are about how its fields agree.
 */
enum Possible {
    ANY(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, true),
    NUMBER(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, false),
    FINITE(-Double.MAX_VALUE, Double.MAX_VALUE, false),
    POSITIVE(Double.MIN_VALUE, Double.MAX_VALUE, false),
    SIZE(0, Double.MAX_VALUE, false),
    SIZE_OR_INFINITE(0, Double.POSITIVE_INFINITY, false),
    SIZE_OR_UNKNOWN(0, Double.POSITIVE_INFINITY, true),
    /** A sum of shares may pass 1 by rounding. */
    SHARE(0, 1 + 1e-9, false),
    SHARE_OR_UNKNOWN(0, 1 + 1e-9, true);

    /** By stored type, or by type and field. What is not listed follows the field that holds it. */
    private static final Map<String, Possible> RULES = Map.ofEntries(
            Map.entry("Pipeline", FINITE),
            Map.entry("Recipe", FINITE),
            Map.entry("WatchState", FINITE),
            Map.entry("Numeric.least", NUMBER),
            Map.entry("Numeric.greatest", NUMBER),
            Map.entry("Block.largest", SIZE_OR_INFINITE),
            Map.entry("Copy.column", SIZE),
            Map.entry("Warp.column", SIZE),
            Map.entry("Lookup.column", SIZE),
            Map.entry("DensePoints.categories", SIZE),
            Map.entry("Monomials.categories", SIZE),
            Map.entry("Monomials.scales", POSITIVE),
            Map.entry("Seat.columns", SIZE),
            Map.entry("Seat.codes", SIZE),
            Map.entry("Intervals.threshold", SIZE_OR_INFINITE),
            Map.entry("LabelSets.thresholds", SIZE_OR_INFINITE),
            // Figures about a solve, which a singular or overflowing one leaves undefined. No prediction reads them.
            Map.entry("PolynomialFit.coefficients", ANY),
            Map.entry("PolynomialFit.standardErrors", ANY),
            Map.entry("PolynomialFit.conditionNumber", ANY),
            Map.entry("PolynomialFit.roundingBound", ANY),
            Map.entry("SvmTraining.norms", SIZE_OR_UNKNOWN),
            Map.entry("SvmTraining.objectives", ANY),
            Map.entry("Yardstick.residualScale", SIZE_OR_INFINITE),
            Map.entry("Yardstick.cap", SIZE),
            Map.entry("Assessment.rows", SIZE),
            Map.entry("Assessment.error", SIZE_OR_UNKNOWN),
            Map.entry("Assessment.baseline", SIZE_OR_UNKNOWN),
            Map.entry("Alternative.error", SIZE_OR_UNKNOWN),
            Map.entry("KnownRows.matchRate", SHARE),
            Map.entry("Estimate.observed", SIZE_OR_UNKNOWN),
            Map.entry("Guarantee.observed", SIZE),
            Map.entry("CoverageClaim.level", SHARE),
            Map.entry("CoverageClaim.confidence", SHARE),
            Map.entry("CoverageClaim.observed", SHARE_OR_UNKNOWN),
            Map.entry("CoverageClaim.meanSize", SIZE_OR_UNKNOWN),
            Map.entry("ClassResult", SHARE),
            Map.entry("ClassResult.units", SIZE),
            Map.entry("Bin", SHARE),
            Map.entry("Bin.rows", SIZE),
            Map.entry("Provenance.trainingRows", SIZE),
            Map.entry("Provenance.heldOutRows", SIZE),
            Map.entry("WatchState.limit", SIZE),
            Map.entry("WatchState.totalLoss", SIZE),
            Map.entry("Batch.rows", SIZE));

    private final double least;
    private final double most;
    private final boolean mayBeUnknown;

    Possible(double least, double most, boolean mayBeUnknown) {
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
            for (double real : reals) {
                if (!allows(real)) {
                    return real;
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

    private boolean allows(double value) {
        return (value >= least && value <= most) || (mayBeUnknown && Double.isNaN(value));
    }
}
