package dev.mercer.internal.uncertainty;

import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.response.NumericResponse;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Sampling;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;

/**
 * Fits a regression's {@link Spread} and {@link Margins} to training rows that were each predicted without their own help.
 *
 * @param novelty with its factor for each of these rows
 */
@SuppressWarnings("ArrayRecordComponent")
public record MarginsFit(Points points, double[] actual, Sampling sampling, NoveltyFit.Fitted novelty) {
    /** Predictions that leave more than this share of the variance are the mean in all but name. */
    private static final double MOST_UNEXPLAINED = 0.99;

    /** Fewer rows would fit both tails so closely that they could not also say what those cover. */
    private static final int LEAST_FOR_SHAPE = 150;

    /**
     * The answers for these rows, with intervals whose threshold is still to be set.
     *
     * @param targets those of all the training rows
     * @param clips whether predictions may be clipped, as well as intervals
     */
    public Answers.Numbers fit(NumericResponse target, Matrix outputs, double[] targets, boolean clips) {
        // A declared range says all that there is to say of the limits.
        Extent extent = target.range()
                .map(range -> new Extent(range.low(), range.high(), false))
                .orElseGet(() -> Extent.of(targets, sampling.timed(), clips));
        double[] predicted = target.answers(outputs);
        boolean telling = beatsTheMean(predicted);
        double[] errors = new double[actual.length];
        Arrays.setAll(errors, row -> (actual[row] - predicted[row]) / novelty.leftOut()[row]);
        Spread spread = SpreadFit.fit(points, predicted, telling, errors, sampling);
        double[] common = spread.of(points, predicted);
        Arrays.setAll(errors, row -> errors[row] / common[row]);
        double[] scaled = extent.uncut(errors, actual);
        Function<int[], Spread> ofSide = rows -> rows.length == 0
                ? Spread.CONSTANT
                : SpreadFit.fit(
                        points.select(rows),
                        Indices.select(predicted, rows),
                        telling,
                        Indices.select(scaled, rows),
                        sampling.select(rows));
        Spread below = ofSide.apply(Indices.where(errors.length, row -> errors[row] < 0));
        Spread above = ofSide.apply(Indices.where(errors.length, row -> errors[row] > 0));

        Function<Shape, Uncertainty> intervals = shape -> new Uncertainty.Intervals(
                spread,
                Double.POSITIVE_INFINITY,
                Optional.of(new Margins(below, above, novelty.novelty(), extent, shape)),
                Optional.empty());
        Answers.Numbers plain =
                Answers.Numbers.of(target, intervals.apply(Shape.EVEN), points, predicted, novelty.leftOut());
        return actual.length < LEAST_FOR_SHAPE
                ? plain
                : plain.with(intervals.apply(Shape.of(plain.scaledErrors(actual))));
    }

    /**
     * Predictions that fail this are little more than the mean of the other rows. That gives away each row's own
     * target, and so its error, as it never will for a new row.
     */
    private boolean beatsTheMean(double[] predicted) {
        double mean = Arrays.stream(actual).average().orElse(0);
        double errors =
                Matrix.ofColumn(actual).minus(Matrix.ofColumn(predicted)).squaredNorm();
        return errors
                < MOST_UNEXPLAINED
                        * Matrix.ofColumn(Matrices.map(actual, value -> value - mean))
                                .squaredNorm();
    }
}
