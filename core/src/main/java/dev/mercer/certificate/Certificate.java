package dev.mercer.certificate;

import dev.mercer.numeric.InputException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Optional;

/** What is known of one fitted model's error on new rows: a guarantee, or an estimate and why it is no more. */
public sealed interface Certificate {
    /** {@code guarantee} or {@code estimate}. */
    String kind();

    Measure measure();

    /** The measure on the rows that were scored. */
    double observed();

    /** How many rows were scored, or how many groups if {@link #grouped}. */
    int units();

    /** Whether the statement is about new groups, each weighted equally, rather than new rows. */
    boolean grouped();

    /**
     * With probability at least 1 − δ over the draw of the rows, the measure on new rows from the same population is at
     * most {@code bound} and, for a capped measure, the share of errors past the cap is within {@code beyondCap}.
     *
     * @param knownUnit a column that seems to name units, such as patients. The population is then only of rows with
     *     the values that the certifying rows had there, and says nothing of a new patient
     */
    record Guarantee(
            Measure.Bounded measure,
            double observed,
            double bound,
            Delta delta,
            int units,
            boolean grouped,
            Optional<Share> beyondCap,
            Basis basis,
            Optional<String> knownUnit)
            implements Certificate {
        public Guarantee {
            if (!(observed >= 0 && bound >= 0 && bound <= measure.figure(1) && units >= 1)) {
                throw new InputException(
                        "not a guarantee: observed " + observed + ", bound " + bound + " from " + units + " rows");
            }
            if (beyondCap.isPresent() != (measure instanceof Measure.CappedRmse)) {
                throw new InputException("the share of errors past the cap goes with a capped measure, and no other");
            }
        }

        /** A guarantee for all new rows, or groups, like those that gave it. */
        public Guarantee(
                Measure.Bounded measure,
                double observed,
                double bound,
                Delta delta,
                int units,
                boolean grouped,
                Optional<Share> beyondCap,
                Basis basis) {
            this(measure, observed, bound, delta, units, grouped, beyondCap, basis, Optional.empty());
        }

        /** The same guarantee, confined to the known values of a column if one is given. */
        public Guarantee about(Optional<String> unit) {
            return new Guarantee(measure, observed, bound, delta, units, grouped, beyondCap, basis, unit);
        }

        /** The same guarantee, with the weaker of its own share past the cap and another. */
        public Guarantee withShareAtLeast(Optional<Share> other) {
            Optional<Share> weaker = beyondCap.map(
                    own -> other.filter(share -> share.bound > own.bound).orElse(own));
            return new Guarantee(measure, observed, bound, delta, units, grouped, weaker, basis, knownUnit);
        }

        /** What the guarantee is about, in words. */
        public String population() {
            return knownUnit
                    .map(unit -> "new rows like these, with no new " + unit)
                    .orElse(grouped ? "new groups like these" : "new rows like these");
        }

        @Override
        public String kind() {
            return "guarantee";
        }

        public double confidence() {
            return delta.confidence();
        }

        /** True when the bound is the worst value that the measure can take, and so says nothing. */
        public boolean vacuous() {
            return bound >= measure.figure(1);
        }

        @Override
        public String toString() {
            String tail = beyondCap
                    .map(share -> ", and at most " + roundedUp(100 * share.bound()) + "% of errors pass the cap")
                    .orElse("");
            return BigDecimal.valueOf(confidence()).movePointRight(2).toPlainString() + "% sure: on " + population()
                    + ", " + describe(measure) + " is at most " + roundedUp(bound) + tail;
        }
    }

    /** A figure with no confidence level. The {@code reason} completes "this is an estimate because". */
    record Estimate(Measure measure, double observed, int units, boolean grouped, String reason)
            implements Certificate {
        @Override
        public String kind() {
            return "estimate";
        }

        @Override
        public String toString() {
            return describe(measure) + " is about " + rounded(observed, RoundingMode.HALF_EVEN)
                    + "; this is an estimate because " + reason;
        }
    }

    /** A share of rows as it was observed, and its upper bound. */
    record Share(double observed, double bound) {
        public Share {
            if (!(observed >= 0 && observed <= 1 && bound >= 0 && bound <= 1)) {
                throw new InputException("a share and its bound must lie in [0, 1], got " + observed + ", " + bound);
            }
        }
    }

    private static String describe(Measure measure) {
        if (measure instanceof Measure.CappedRmse capped) {
            return "the RMSE with errors capped at " + rounded(capped.cap(), RoundingMode.HALF_EVEN);
        }
        if (measure instanceof Measure.Brier) {
            return "the Brier score";
        }
        return measure instanceof Measure.ErrorRate ? "the error rate" : "the RMSE";
    }

    /** A bound that was rounded down would no longer be one. */
    private static String roundedUp(double bound) {
        return rounded(bound, RoundingMode.CEILING);
    }

    private static String rounded(double value, RoundingMode mode) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        return BigDecimal.valueOf(value)
                .round(new MathContext(4, mode))
                .stripTrailingZeros()
                .toPlainString();
    }
}
