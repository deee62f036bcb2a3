package dev.mercer.internal.uncertainty;

import dev.mercer.certificate.Coverage;
import dev.mercer.internal.response.NumericResponse;
import dev.mercer.internal.series.Fan;
import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.InputException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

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

    /** For numbers, how errors lie about a prediction. */
    default Margins sides() {
        return Margins.EVEN;
    }

    /** The same intervals at another coverage. */
    default Uncertainty at(Coverage coverage) {
        throw oneLevel();
    }

    /** Whether the intervals {@link #at} a coverage have a guarantee. */
    default boolean guarantees(Coverage coverage) {
        return false;
    }

    /** The error below which this share of them lie, in units of its side's scale. */
    default double quantile(double share) {
        throw oneLevel();
    }

    /** The {@link #quantile}. It refuses a share that is none, or a model that has no quantiles. */
    default double requireQuantile(double share) {
        if (!(share > 0 && share < 1)) {
            throw InputException.of(
                    "%s takes shares strictly between 0 and 1, such as 0.9, got %s", Setting.QUANTILES, share);
        }
        return quantile(share);
    }

    private static InputException oneLevel() {
        return InputException.of(
                "only a regression that Mercer fitted, in format 6 or later, gives %s or another %s with no refit; fit again",
                Setting.QUANTILES, Setting.COVERAGE);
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

    /**
     * The interval runs between the errors at logits ∓{@code threshold} of the {@link Shape}, each times its side's scale.
     *
     * @param margins formats before 6 have none, nor a {@code ladder}
     */
    record Intervals(Spread spread, double threshold, Optional<Margins> margins, Optional<Ladder> ladder)
            implements Uncertainty {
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
            return new Intervals(spread, thresholds.get(0), margins, ladder);
        }

        public Uncertainty with(Ladder kept) {
            return new Intervals(spread, threshold, margins, Optional.of(kept));
        }

        @Override
        public Margins sides() {
            return margins.orElse(Margins.EVEN);
        }

        @Override
        public Uncertainty at(Coverage coverage) {
            Ladder kept = ladder.orElseThrow(Uncertainty::oneLevel);
            return coverage.equals(kept.own()) ? this : with(List.of(kept.threshold(coverage)));
        }

        @Override
        public boolean guarantees(Coverage coverage) {
            return ladder.filter(kept -> kept.guarantees(coverage)).isPresent();
        }

        @Override
        public double quantile(double share) {
            return ladder.orElseThrow(Uncertainty::oneLevel).quantiles().errorAt(Shape.logit(share));
        }

        /** Whether it reads only columns that points of this width have. */
        public boolean suits(int columns) {
            return Stream.concat(spread.ofColumns().stream(), sides().terms()).allMatch(term -> term.column() < columns)
                    && sides().novelty().posterior().stream()
                            .allMatch(kernel -> kernel.whitened().centres().columns() == columns);
        }
    }

    /** The interval reaches {@code threshold} scales to each side of a forecast, and these grow with the time ahead. */
    record Ahead(Fan fan, Extent extent, double threshold) implements Uncertainty {
        /** For forecasts of series that have had these {@code targets}. */
        public static Ahead of(Fan fan, double[] targets, Coverage coverage) {
            return new Ahead(fan, Extent.of(targets, true, true), fan.multiple(coverage.value()));
        }

        /** Some forecasts, with the scales of their errors. */
        public Answers.Numbers answers(NumericResponse target, double[] centres, double[] below, double[] above) {
            return new Answers.Numbers(target, this, extent.predicted(centres), centres, below, above);
        }

        @Override
        public double threshold(int output) {
            return threshold;
        }

        @Override
        public Uncertainty with(List<Double> thresholds) {
            return new Ahead(fan, extent, thresholds.get(0));
        }

        @Override
        public Margins sides() {
            return new Margins(Spread.CONSTANT, Spread.CONSTANT, Novelty.NONE, extent, Shape.PLAIN);
        }

        @Override
        public Uncertainty at(Coverage coverage) {
            return new Ahead(fan, extent, fan.multiple(coverage.value()));
        }

        @Override
        public double quantile(double share) {
            return Math.signum(share - 0.5) * fan.multiple(Math.abs(2 * share - 1));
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
