package dev.mercer.certificate;

import dev.mercer.numeric.InputException;

/** What a certificate measures. Only a {@link Bounded} measure can be guaranteed. */
public sealed interface Measure {
    /** The stable name: {@code errorRate}, {@code cappedRmse}, {@code rmse}, {@code brier} or {@code auc}. */
    String key();

    /** One row's loss. Classes are given as codes, and a label that the model never saw as any other number. */
    double loss(double predicted, double actual);

    /** The figure that people read, an error rate or an RMSE in the target's units, for a mean loss. */
    double figure(double meanLoss);

    /** A measure whose loss lies in [0, 1], whatever the row. A prediction that is not a number has loss 1. */
    sealed interface Bounded extends Measure {
        /** The inverse of {@link #figure}. */
        double meanLoss(double figure);
    }

    /** The share of rows whose label is wrong. */
    record ErrorRate() implements Bounded {
        @Override
        public String key() {
            return "errorRate";
        }

        @Override
        public double loss(double predicted, double actual) {
            return predicted == actual ? 0 : 1;
        }

        @Override
        public double figure(double meanLoss) {
            return meanLoss;
        }

        @Override
        public double meanLoss(double figure) {
            return figure;
        }
    }

    /** √E min(r², cap²) for the residual r. The cap must be fixed before the certifying rows are read. */
    record CappedRmse(double cap) implements Bounded {
        public CappedRmse {
            if (!(cap > 0 && cap < Double.POSITIVE_INFINITY)) {
                throw new InputException("the cap must be a positive, finite number in the target's units, got " + cap);
            }
        }

        /**
         * The default cap, s·max(3, n^¼): it grows with n so that ever less is cut off.
         *
         * @param residualScale s, the root mean square of out-of-sample residuals of the <em>training</em> rows
         * @param units n, the number of rows, or of groups, that will certify
         */
        public static CappedRmse byDefault(double residualScale, int units) {
            return new CappedRmse(residualScale * Math.max(3, Math.pow(units, 0.25)));
        }

        @Override
        public String key() {
            return "cappedRmse";
        }

        /** Whether the error is larger than the cap, or not a number. */
        public boolean passed(double predicted, double actual) {
            return !(Math.abs(actual - predicted) <= cap);
        }

        @Override
        public double loss(double predicted, double actual) {
            return passed(predicted, actual) ? 1 : square((actual - predicted) / cap);
        }

        @Override
        public double figure(double meanLoss) {
            return cap * Math.sqrt(meanLoss);
        }

        @Override
        public double meanLoss(double figure) {
            return square(figure / cap);
        }
    }

    /**
     * The plain RMSE of predictions clipped to a range that holds every possible target. The user must declare the
     * range, since the extremes of a sample prove nothing, and the deployed model must {@link #clip} too.
     */
    record RangedRmse(double low, double high) implements Bounded {
        public RangedRmse {
            if (!(low < high && high - low < Double.POSITIVE_INFINITY)) {
                throw new InputException("a range needs two finite numbers, the lower first, got " + low + "," + high);
            }
        }

        @Override
        public String key() {
            return "rmse";
        }

        public boolean contains(double target) {
            return target >= low && target <= high;
        }

        public double clip(double predicted) {
            return Math.max(low, Math.min(high, predicted));
        }

        /** Refuses a target outside the range, which disproves the declaration. */
        @Override
        public double loss(double predicted, double actual) {
            if (!contains(actual)) {
                throw new InputException("the target " + actual + " lies outside the declared range " + low + "," + high
                        + "; declare a range that holds every possible target, or none");
            }
            return Double.isNaN(predicted) ? 1 : square((actual - clip(predicted)) / (high - low));
        }

        @Override
        public double figure(double meanLoss) {
            return (high - low) * Math.sqrt(meanLoss);
        }

        @Override
        public double meanLoss(double figure) {
            return square(figure / (high - low));
        }
    }

    /** The mean squared difference between a class's probability and 1 or 0. With more classes it is half their sum. */
    record Brier() implements Bounded {
        @Override
        public String key() {
            return "brier";
        }

        @Override
        public double loss(double probability, double happened) {
            return Double.isNaN(probability) ? 1 : square(probability - happened);
        }

        @Override
        public double figure(double meanLoss) {
            return meanLoss;
        }

        @Override
        public double meanLoss(double figure) {
            return figure;
        }
    }

    /** The area under the ROC curve, of which more is better. Its loss is of a pair of rows, and so it is only compared. */
    record Auc() implements Bounded {
        @Override
        public String key() {
            return "auc";
        }

        /** Takes the scores of a row that has the class, and of one that does not. */
        @Override
        public double loss(double ofEvent, double ofOther) {
            return ofEvent > ofOther ? 0 : ofEvent == ofOther ? 0.5 : 1;
        }

        @Override
        public double figure(double meanLoss) {
            return 1 - meanLoss;
        }

        @Override
        public double meanLoss(double figure) {
            return 1 - figure;
        }
    }

    /** The plain RMSE with nothing known of the target. No sample can bound it (Bahadur and Savage 1956). */
    record PlainRmse() implements Measure {
        @Override
        public String key() {
            return "rmse";
        }

        @Override
        public double loss(double predicted, double actual) {
            return square(actual - predicted);
        }

        @Override
        public double figure(double meanLoss) {
            return Math.sqrt(meanLoss);
        }
    }

    private static double square(double value) {
        return value * value;
    }
}
