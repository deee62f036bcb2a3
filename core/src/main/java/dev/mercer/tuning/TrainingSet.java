package dev.mercer.tuning;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Sampling;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import java.util.Arrays;

/**
 * All that a {@link Learner} may see.
 *
 * @param targets one column in the target's own units or, for {@code classes}, one column of 0 and 1 for each class
 * @param weights positive; only their ratios matter, and they are stored with a mean of 1
 */
@SuppressWarnings("ArrayRecordComponent")
public record TrainingSet(Points points, Matrix targets, double[] weights, Sampling sampling, boolean classes) {
    public TrainingSet {
        int rows = points.rows();
        if (rows == 0 || targets.rows() != rows || weights.length != rows || sampling.rows() != rows) {
            throw new InputException("training needs at least one row, with a target and a weight for each");
        }
        for (double weight : weights) {
            if (!(weight > 0 && Double.isFinite(weight))) {
                throw new InputException("a training row's weight must be positive, got " + weight);
            }
        }
        double mean = Arrays.stream(weights).sum() / rows;
        weights = weights.clone();
        for (int i = 0; i < rows; i++) {
            weights[i] /= mean;
        }
    }

    /** Independent rows of equal weight. */
    public static TrainingSet of(Points points, Matrix targets, boolean classes) {
        double[] weights = new double[points.rows()];
        Arrays.fill(weights, 1);
        return new TrainingSet(points, targets, weights, Sampling.independent(points.rows()), classes);
    }

    public int rows() {
        return points.rows();
    }

    /** The listed rows, in the listed order. */
    public TrainingSet select(int[] rows) {
        double[] chosenWeights = Indices.select(weights, rows);
        return new TrainingSet(
                points.select(rows), targets.select(rows), chosenWeights, sampling.select(rows), classes);
    }

    public TrainingSet withPoints(Points others) {
        return new TrainingSet(others, targets, weights, sampling, classes);
    }

    /** The same rows with other targets. */
    public TrainingSet withTargets(Matrix others) {
        return new TrainingSet(points, others, weights, sampling, classes);
    }

    /** The weighted mean of each output. */
    public double[] means() {
        return targets.columnMeans(weights);
    }
}
