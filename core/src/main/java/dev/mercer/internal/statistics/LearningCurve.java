package dev.mercer.internal.statistics;

import dev.mercer.numeric.InputException;
import java.util.List;

/**
 * Mean loss ≈ floor + excess·(m/largest)^(−power) as a function of the training rows m. It is an estimate, with no
 * confidence level.
 *
 * @param largest the most rows that were tried
 */
public record LearningCurve(double floor, double excess, double power, int largest) {
    /** How far past the largest size the curve may be read. */
    public static final int REACH = 4;

    /** The fewest sizes that are fitted. */
    public static final int LEAST_SIZES = 5;

    /** The out-of-sample mean loss of a model trained on {@code rows} rows. */
    public record Point(int rows, double meanLoss) {
        public Point {
            if (!(rows > 0 && meanLoss >= 0 && meanLoss < Double.POSITIVE_INFINITY)) {
                throw new InputException("a learning curve cannot use the loss " + meanLoss + " at " + rows + " rows");
            }
        }
    }

    /** Least squares with floor and excess non-negative, over powers from 0.1 to 2 in steps of 0.01. */
    public static LearningCurve fit(List<Point> points) {
        if (points.stream().map(Point::rows).distinct().count() < LEAST_SIZES) {
            throw new InputException("a learning curve needs at least " + LEAST_SIZES + " different sizes");
        }
        int largest = points.stream().mapToInt(Point::rows).max().orElseThrow();
        LearningCurve best = fit(points, 0.1, largest);
        for (int hundredths = 11; hundredths <= 200; hundredths++) {
            LearningCurve curve = fit(points, hundredths / 100.0, largest);
            if (curve.misfit(points) < best.misfit(points)) {
                best = curve;
            }
        }
        return best;
    }

    private static LearningCurve fit(List<Point> points, double power, int largest) {
        double x = 0;
        double y = 0;
        double xx = 0;
        double xy = 0;
        for (Point point : points) {
            double shape = Math.pow((double) point.rows() / largest, -power);
            x += shape / points.size();
            y += point.meanLoss() / points.size();
            xx += shape * shape / points.size();
            xy += shape * point.meanLoss() / points.size();
        }
        double slope = Math.max(0, (xy - x * y) / (xx - x * x));
        double floor = y - slope * x;
        return floor >= 0
                ? new LearningCurve(floor, slope, power, largest)
                : new LearningCurve(0, xy / xx, power, largest);
    }

    /** The estimated mean loss after training on {@code rows} rows, at most {@link #REACH} times the largest tried. */
    public double at(long rows) {
        if (rows < 1 || rows > (long) REACH * largest) {
            throw new InputException("the curve reaches from 1 to " + (long) REACH * largest + " rows, not to " + rows);
        }
        return floor + excess * Math.pow((double) rows / largest, -power);
    }

    private double misfit(List<Point> points) {
        double squares = 0;
        for (Point point : points) {
            double miss = at(point.rows()) - point.meanLoss();
            squares += miss * miss;
        }
        return squares;
    }
}
