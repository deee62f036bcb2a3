package dev.mercer.internal.ranking;

import dev.mercer.certificate.Decision;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Partition;

/** What each threshold flags of some {@link Events}. Point 0 flags nothing, and point i the i highest distinct scores. */
public final class Roc {
    private final double[] thresholds;
    private final double[] hits;
    private final double[] falseAlarms;

    private Roc(double[] thresholds, double[] hits, double[] falseAlarms) {
        this.thresholds = thresholds;
        this.hits = hits;
        this.falseAlarms = falseAlarms;
    }

    static Roc of(Events rows) {
        int[] ranks = Indices.ranks(rows.scores());
        Partition units = rows.units().parts();
        double[] scores = new double[ranks.length];
        double[] events = new double[ranks.length];
        double[] others = new double[ranks.length];
        for (int row = 0; row < ranks.length; row++) {
            scores[ranks[row]] = rows.scores()[row];
            (rows.happened()[row] == 1 ? events : others)[ranks[row]] += 1.0 / units.size(units.part(row));
        }
        int[] distinct = Indices.where(ranks.length, rank -> events[rank] + others[rank] > 0);
        int points = distinct.length + 1;
        Roc roc = new Roc(Matrices.filled(points, Double.POSITIVE_INFINITY), new double[points], new double[points]);
        for (int point = 1; point < points; point++) {
            int rank = distinct[distinct.length - point];
            roc.thresholds[point] = scores[rank];
            roc.hits[point] = roc.hits[point - 1] + events[rank];
            roc.falseAlarms[point] = roc.falseAlarms[point - 1] + others[rank];
        }
        return roc;
    }

    /** The point that flags every row. */
    public int last() {
        return thresholds.length - 1;
    }

    double threshold(int point) {
        return thresholds[point];
    }

    /** The point that flags the scores from {@code threshold} up. */
    public int at(double threshold) {
        int low = 0;
        for (int high = last(); low < high; ) {
            int middle = (low + high + 1) >>> 1;
            if (thresholds[middle] >= threshold) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    public double recall(int point) {
        return hits[point] / hits[last()];
    }

    public double falsePositiveRate(int point) {
        return falseAlarms[point] / falseAlarms[last()];
    }

    public double precision(int point) {
        return hits[point] / (hits[point] + falseAlarms[point]);
    }

    public double flagged(int point) {
        return (hits[point] + falseAlarms[point]) / (hits[last()] + falseAlarms[last()]);
    }

    /** The share of rows that have the class. */
    public double share() {
        return precision(last());
    }

    /** NaN unless there are rows of both kinds. */
    public double auc() {
        double area = 0;
        for (int point = 1; point <= last(); point++) {
            area += (falseAlarms[point] - falseAlarms[point - 1]) * (hits[point] + hits[point - 1]) / 2;
        }
        return Math.min(1, area / hits[last()] / falseAlarms[last()]);
    }

    double averagePrecision() {
        double sum = 0;
        for (int point = 1; point <= last(); point++) {
            sum += (hits[point] - hits[point - 1]) * precision(point);
        }
        return sum / hits[last()];
    }

    /** The recall of flagging this share of the rows, with ties broken by chance. */
    double recallOf(double share) {
        int point = 1;
        while (flagged(point) < share) {
            point++;
        }
        double part = (share - flagged(point - 1)) / (flagged(point) - flagged(point - 1));
        return recall(point - 1) + part * (recall(point) - recall(point - 1));
    }

    /** What an aim measures at a point. */
    double figure(Decision.Aim aim, int point) {
        if (aim instanceof Decision.Costs costs) {
            double cost =
                    costs.falsePositive() * falseAlarms[point] + costs.falseNegative() * (hits[last()] - hits[point]);
            return cost / (hits[last()] + falseAlarms[last()]);
        }
        return aim instanceof Decision.Recall ? recall(point) : precision(point);
    }
}
