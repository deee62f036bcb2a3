package dev.mercer.certificate;

import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.InputException;
import java.util.OptionalDouble;

/**
 * A rule that flags each row whose probability of the {@code positive} class is at least the {@code threshold}, and how it
 * did on some labelled rows. A figure that no row defines is NaN.
 *
 * @param recall the share of the class's rows that were flagged
 * @param precision the share of the flagged rows that had the class
 * @param flagged the share of all rows that were flagged
 * @param observed what the aim measures: the recall, the precision, or the mean cost of a row
 * @param bound the least recall or precision on new rows, or the greatest cost; empty if the rows carry no guarantee
 */
public record Decision(
        Aim aim,
        String positive,
        double threshold,
        double recall,
        double precision,
        double flagged,
        double observed,
        OptionalDouble bound) {
    /** What a threshold is chosen for. Each is the mean of a loss in [0, 1], over the rows that count for it. */
    public sealed interface Aim {
        /** The stable name: {@code recall}, {@code precision} or {@code cost}. */
        String key();

        boolean counts(boolean event, boolean flagged);

        default double loss(boolean event, boolean flagged) {
            return event == flagged ? 0 : 1;
        }

        /** The figure that people read, for a mean loss. */
        default double figure(double meanLoss) {
            return 1 - meanLoss;
        }

        /** The inverse of {@link #figure}. */
        default double meanLoss(double figure) {
            return 1 - figure;
        }
    }

    /** Flags as few rows as will catch at least this share of the class. */
    public record Recall(double least) implements Aim {
        public Recall {
            requireShare(Setting.RECALL, least);
        }

        @Override
        public String key() {
            return "recall";
        }

        @Override
        public boolean counts(boolean event, boolean flagged) {
            return event;
        }
    }

    /** Flags as many rows as will leave at least this share of them in the class. */
    public record Precision(double least) implements Aim {
        public Precision {
            requireShare(Setting.PRECISION, least);
        }

        @Override
        public String key() {
            return "precision";
        }

        @Override
        public boolean counts(boolean event, boolean flagged) {
            return flagged;
        }
    }

    /** Flags a row where that is expected to cost less. A right decision costs nothing. */
    public record Costs(double falsePositive, double falseNegative) implements Aim {
        public Costs {
            if (!(falsePositive > 0 && falseNegative > 0 && Double.isFinite(falsePositive + falseNegative))) {
                throw InputException.of(
                        "%s takes two positive numbers, the cost of a false alarm and of a miss, got %s and %s",
                        Setting.COSTS, falsePositive, falseNegative);
            }
        }

        @Override
        public String key() {
            return "cost";
        }

        @Override
        public boolean counts(boolean event, boolean flagged) {
            return true;
        }

        @Override
        public double loss(boolean event, boolean flagged) {
            return event == flagged ? 0 : meanLoss(event ? falseNegative : falsePositive);
        }

        @Override
        public double figure(double meanLoss) {
            return meanLoss * Math.max(falsePositive, falseNegative);
        }

        @Override
        public double meanLoss(double figure) {
            return figure / Math.max(falsePositive, falseNegative);
        }
    }

    /** Whether the bound, or with none the observed figure, is all that was asked for. Costs ask for no level. */
    public boolean reached() {
        double had = bound.orElse(observed);
        if (aim instanceof Recall asked) {
            return had >= asked.least;
        }
        return !(aim instanceof Precision asked) || had >= asked.least;
    }

    private static void requireShare(Setting setting, double share) {
        if (!(share > 0 && share < 1)) {
            throw InputException.of("%s must lie strictly between 0 and 1, such as 0.8, got %s", setting, share);
        }
    }
}
