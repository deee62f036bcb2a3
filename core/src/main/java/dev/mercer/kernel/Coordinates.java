package dev.mercer.kernel;

import dev.mercer.numeric.Points;

/** Points on their way through a kernel's transforms, with the height of each categorical column's one-hot cells. */
public final class Coordinates {
    private final Points points;
    private final double[] heights;

    Coordinates(Points points, double[] heights) {
        this.points = points;
        this.heights = heights;
    }

    /** Points before any transform: every height is 1. */
    public static Coordinates of(Points points) {
        return new Coordinates(points, new double[0]);
    }

    public Points points() {
        return points;
    }

    /** The value of a categorical column's hot cell; length scales shrink it. */
    public double height(int column) {
        return heights.length == 0 ? 1 : heights[column];
    }
}
