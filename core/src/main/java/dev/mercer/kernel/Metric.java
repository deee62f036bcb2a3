package dev.mercer.kernel;

import dev.mercer.internal.loops.Term;

/** The one number, a sum over columns, through which a {@link ProfileKernel} sees two rows. */
public enum Metric {
    /** Σ (xⱼ − yⱼ)². */
    SQUARED_EUCLIDEAN(Term.SQUARE),
    /** Σ |xⱼ − yⱼ|. */
    MANHATTAN(Term.ABSOLUTE),
    /** Σ xⱼ·yⱼ. */
    DOT_PRODUCT(Term.PRODUCT);

    private final Term term;

    Metric(Term term) {
        this.term = term;
    }

    public Term term() {
        return term;
    }

    public double between(double[] x, double[] y) {
        if (x.length != y.length) {
            throw new IllegalArgumentException("rows of " + x.length + " and " + y.length + " values have no distance");
        }
        double sum = 0;
        for (int j = 0; j < x.length; j++) {
            sum += term.value(x[j], y[j]);
        }
        return sum;
    }

    /** What a categorical column adds where two rows agree, when its one-hot cells are {@code height}. */
    public double whenEqual(double height) {
        return term.value(height, height);
    }

    /** What it adds where they differ. */
    public double whenDifferent(double height) {
        return 2 * term.value(height, 0);
    }
}
