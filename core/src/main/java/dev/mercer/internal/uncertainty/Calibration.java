package dev.mercer.internal.uncertainty;

import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Turns class scores into probabilities: pⱼ ∝ exp g(sⱼ). The same increasing function g serves every class, so the class
 * with the largest score has the largest probability. It is piecewise linear: g(s) = Σₖ slopes[k] · clip(s, knots[k − 1],
 * knots[k]), where the first piece has no lower end and the last no upper end.
 */
public record Calibration(List<Double> knots, List<Double> slopes) {
    public Calibration {
        knots = List.copyOf(knots);
        slopes = List.copyOf(slopes);
        boolean valid = slopes.size() == knots.size() + 1;
        for (int k = 0; valid && k < slopes.size(); k++) {
            valid = slopes.get(k) > 0 && Double.isFinite(slopes.get(k));
            valid &= k == 0 || k == knots.size() || knots.get(k - 1) < knots.get(k);
        }
        if (!valid) {
            throw new InputException("a calibration needs ascending knots, and a positive slope for each piece");
        }
    }

    /** One row of probabilities for each row of scores. */
    public Matrix probabilities(Matrix scores) {
        double[] ends = ends(knots);
        Matrix probabilities = new Matrix(scores.rows(), scores.columns());
        double[] cells = probabilities.data();
        double[] raw = scores.data();
        for (int k = 0; k < slopes.size(); k++) {
            double slope = slopes.get(k);
            for (int cell = 0; cell < cells.length; cell++) {
                cells[cell] += slope * clip(raw[cell], ends, k);
            }
        }
        for (int row = 0; row < scores.rows(); row++) {
            softmax(cells, row * scores.columns(), scores.columns());
        }
        return probabilities;
    }

    /** g. */
    double at(double score) {
        double[] ends = ends(knots);
        return IntStream.range(0, slopes.size())
                .mapToDouble(k -> slopes.get(k) * clip(score, ends, k))
                .sum();
    }

    /** The knots, between −∞ and +∞. */
    static double[] ends(List<Double> knots) {
        List<Double> ends = new ArrayList<>(knots);
        ends.add(0, Double.NEGATIVE_INFINITY);
        ends.add(Double.POSITIVE_INFINITY);
        return ends.stream().mapToDouble(Double::doubleValue).toArray();
    }

    static double clip(double score, double[] ends, int piece) {
        return Math.max(ends[piece], Math.min(ends[piece + 1], score));
    }

    /** Replaces logits by probabilities, and returns the logarithm of the sum of their exponentials. */
    static double softmax(double[] cells, int from, int count) {
        double largest = Double.NEGATIVE_INFINITY;
        for (int j = from; j < from + count; j++) {
            largest = Math.max(largest, cells[j]);
        }
        double sum = 0;
        for (int j = from; j < from + count; j++) {
            cells[j] = Math.exp(cells[j] - largest);
            sum += cells[j];
        }
        for (int j = from; j < from + count; j++) {
            cells[j] /= sum;
        }
        return largest + Math.log(sum);
    }
}
