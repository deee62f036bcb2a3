package dev.mercer.internal.loops;

/** What one column adds to the distance between two rows, whose cells there are a and b. */
public enum Term {
    /** (a − b)². */
    SQUARE,
    /** |a − b|. */
    ABSOLUTE,
    /** a·b. */
    PRODUCT,
    /** The column's weight where a ≠ b. */
    MISMATCH;

    /** The term, at a weight of 1. */
    public double value(double a, double b) {
        return switch (this) {
            case SQUARE -> (a - b) * (a - b);
            case ABSOLUTE -> Math.abs(a - b);
            case PRODUCT -> a * b;
            case MISMATCH -> a == b ? 0 : 1;
        };
    }

    /** The derivative in a, or for {@link #MISMATCH} in the weight. */
    public double slope(double a, double b) {
        return switch (this) {
            case SQUARE -> 2 * (a - b);
            case ABSOLUTE -> Math.signum(a - b);
            case PRODUCT -> b;
            case MISMATCH -> value(a, b);
        };
    }
}
