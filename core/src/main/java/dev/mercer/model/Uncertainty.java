package dev.mercer.model;

import dev.mercer.numeric.InputException;
import java.util.List;

/** What turns a predictor's outputs into intervals, or into probabilities and label sets. */
public sealed interface Uncertainty {
    /** A model from elsewhere, of which nothing is known: its intervals are the whole line, its sets every label. */
    record Unknown() implements Uncertainty {}

    /** The interval is the prediction ± {@code threshold} × the row's spread. The threshold may be infinite. */
    record Intervals(Spread spread, double threshold) implements Uncertainty {
        public Intervals {
            if (!(threshold >= 0)) {
                throw new InputException("an interval's threshold cannot be " + threshold);
            }
        }
    }

    /** The set holds the predicted label, and each label j whose 1 − probability is at most {@code thresholds[j]}. */
    record LabelSets(Calibration calibration, List<Double> thresholds) implements Uncertainty {
        public LabelSets {
            thresholds = List.copyOf(thresholds);
        }
    }
}
