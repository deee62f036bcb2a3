package dev.mercer.internal.search.descent;

import dev.mercer.internal.kernel.Feature;

/** A {@link Feature} whose shape is learned. It starts with a spread of about 1. */
interface LearnedFeature {
    /** The feature at the parameters' present values. */
    Feature feature();

    /** Passes on to the parameters the loss's slopes in the latest feature's values at the given cells of its column. */
    void addSlopes(double[] cells, double[] slopes);

    /** A feature with nothing to learn. */
    record Fixed(Feature feature) implements LearnedFeature {
        @Override
        public void addSlopes(double[] cells, double[] slopes) {}
    }
}
