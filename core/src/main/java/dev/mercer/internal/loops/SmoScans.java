package dev.mercer.internal.loops;

/**
 * The two passes that sequential minimal optimisation makes in each iteration. Lengths are multiples of {@link
 * #STRIDE}. The vector and scalar twins return the same bits, and the first index among equals.
 */
public interface SmoScans {
    /** A multiple of every vector width. */
    int STRIDE = 64;

    /** Keeps the curvature along a pair of equal rows positive. */
    float MIN_CURVATURE = 1e-12f;

    /** The scans of this virtual machine's {@link Backend}. */
    static SmoScans fastest() {
        return Backend.choose(SmoScans.class, "SimdSmoScans", ScalarSmoScans::new);
    }

    /**
     * Subtracts {@code step}·({@code rising} − {@code falling}) from the residuals, and returns the index with the
     * highest residual + rise, or -1 if all are −∞.
     */
    int stepAndFindHighest(float[] residuals, float step, float[] rising, float[] falling, float[] rises, int length);

    /**
     * Returns the index j with the largest gap²/curvature among those with a positive gap, or -1 if there is none. The
     * gap is level − (residuals[j] + falls[j]), and the curvature is |half + halves[j] − row[j]|.
     */
    int findPartner(float[] residuals, float[] falls, float level, float[] row, float[] halves, float half, int length);
}
