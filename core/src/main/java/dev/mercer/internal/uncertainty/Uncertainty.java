package dev.mercer.internal.uncertainty;

import dev.mercer.numeric.InputException;
import java.util.List;
import java.util.Optional;

/** What turns a predictor's outputs into intervals, or into probabilities and label sets. */
public sealed interface Uncertainty {
    /** The largest conformal score that is covered, for a number (output 0) or for one class. It may be infinite. */
    double threshold(int output);

    /** The same under other thresholds, one for each output. */
    Uncertainty with(List<Double> thresholds);

    /** The rule by which rows are flagged, if there is one. */
    default Optional<Cutoff> cutoff() {
        return Optional.empty();
    }

    /** A model from elsewhere, of which nothing is known: its intervals are the whole line, its sets every label. */
    record Unknown() implements Uncertainty {
        @Override
        public double threshold(int output) {
            return Double.POSITIVE_INFINITY;
        }

        @Override
        public Uncertainty with(List<Double> thresholds) {
            return this;
        }
    }

    /** The interval is the prediction ± {@code threshold} × the row's spread. */
    record Intervals(Spread spread, double threshold) implements Uncertainty {
        public Intervals {
            if (!(threshold >= 0)) {
                throw new InputException("an interval's threshold cannot be " + threshold);
            }
        }

        @Override
        public double threshold(int output) {
            return threshold;
        }

        @Override
        public Uncertainty with(List<Double> thresholds) {
            return new Intervals(spread, thresholds.get(0));
        }
    }

    /** The set holds the predicted label, and each label j whose 1 − probability is at most {@code thresholds[j]}. */
    record LabelSets(Calibration calibration, List<Double> thresholds, Optional<Cutoff> cutoff) implements Uncertainty {
        public LabelSets {
            thresholds = List.copyOf(thresholds);
            if (cutoff.isPresent() && cutoff.get().positive() >= thresholds.size()) {
                throw new InputException("a decision is about a class that the model does not have");
            }
        }

        public Uncertainty with(Cutoff chosen) {
            return new LabelSets(calibration, thresholds, Optional.of(chosen));
        }

        @Override
        public double threshold(int output) {
            return thresholds.get(output);
        }

        @Override
        public Uncertainty with(List<Double> others) {
            return new LabelSets(calibration, others, cutoff);
        }
    }
}
