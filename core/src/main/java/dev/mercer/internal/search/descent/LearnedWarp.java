package dev.mercer.internal.search.descent;

import dev.mercer.internal.kernel.Feature;
import dev.mercer.internal.loops.Loops;
import java.util.Arrays;

/**
 * A rising broken line through a numeric column's quantiles. The logarithm of each interval's rise blends the column's
 * ranks with its values, and adds a few cosine waves and a little for the interval alone: the kernel can then look
 * closely where the target changes, as a tree puts its cuts there.
 */
final class LearnedWarp implements LearnedFeature {
    private static final int WAVES = 6;

    private static final double SHAPE_DEVIATION = 0.4;
    private static final double INTERVAL_DEVIATION = 0.3;
    private static final double PACE = 0.4;

    private final Parameters parameters;
    private final int column;
    private final Quantiles quantiles;
    private final double[] knots;
    private final double[] start;
    private final double[][] shapes;
    private final int firstShape;
    private final int firstOwn;

    /** Those of the latest {@link #feature}. */
    private double[] rises;

    LearnedWarp(int column, Quantiles quantiles, Parameters parameters) {
        this.parameters = parameters;
        this.column = column;
        this.quantiles = quantiles;
        knots = quantiles.knots();
        double[] ranks = quantiles.ranks();
        start = quantiles.rises(ranks);
        double[] linear = quantiles.rises(knots);
        shapes = new double[Math.min(1 + WAVES, start.length)][start.length];
        Arrays.setAll(shapes[0], i -> 0.7 * Math.log(linear[i] / start[i]));
        double level = 0;
        for (int i = 0; i < start.length; i++) {
            level += shapes[0][i] * (ranks[i + 1] - ranks[i]) / (ranks[start.length] - ranks[0]);
            for (int wave = 1; wave < shapes.length; wave++) {
                shapes[wave][i] = Math.cos(Math.PI * wave * (ranks[i] + ranks[i + 1]) / 2) / Math.sqrt(wave);
            }
        }
        for (int i = 0; i < start.length; i++) {
            shapes[0][i] -= level;
        }
        firstShape = parameters.add(shapes.length, SHAPE_DEVIATION, PACE);
        firstOwn = parameters.add(start.length, INTERVAL_DEVIATION, PACE);
        rises = start;
    }

    private double[] rises() {
        double[] logarithms = new double[start.length];
        for (int i = 0; i < start.length; i++) {
            logarithms[i] = parameters.get(firstOwn + i);
        }
        for (int s = 0; s < shapes.length; s++) {
            Loops.doubles().sum(shapes[s], parameters.get(firstShape + s), logarithms, 1, 0, logarithms, start.length);
        }
        for (int i = 0; i < start.length; i++) {
            logarithms[i] = start[i] * Math.exp(logarithms[i]);
        }
        return logarithms;
    }

    @Override
    public Feature feature() {
        rises = rises();
        return quantiles.warp(column, rises);
    }

    @Override
    public void addSlopes(double[] cells, double[] slopes) {
        double[] partly = new double[rises.length];
        double[] wholly = new double[rises.length];
        int[] places = Feature.Warp.lastAtOrBelow(knots, cells);
        for (int row = 0; row < cells.length; row++) {
            int interval = Math.min(places[row], rises.length - 1);
            double share = (cells[row] - knots[interval]) / (knots[interval + 1] - knots[interval]);
            partly[interval] += slopes[row] * Math.min(Math.max(share, 0), 1);
            wholly[interval] += slopes[row];
        }
        double above = 0;
        for (int i = rises.length - 1; i >= 0; i--) {
            double slope = (partly[i] + above) * rises[i];
            above += wholly[i];
            parameters.addSlope(firstOwn + i, slope);
            for (int s = 0; s < shapes.length; s++) {
                parameters.addSlope(firstShape + s, slope * shapes[s][i]);
            }
        }
    }
}
