package dev.mercer.internal.loops;

/** The scans of sequential minimal optimisation in plain loops. */
final class ScalarSmoScans implements SmoScans {
    @Override
    public int stepAndFindHighest(
            float[] residuals, float step, float[] rising, float[] falling, float[] rises, int length) {
        float best = Float.NEGATIVE_INFINITY;
        int found = -1;
        for (int j = 0; j < length; j++) {
            float residual = residuals[j] - (rising[j] - falling[j]) * step;
            residuals[j] = residual;
            float slope = residual + rises[j];
            if (best < slope) {
                best = slope;
                found = j;
            }
        }
        return found;
    }

    @Override
    public int findPartner(
            float[] residuals, float[] falls, float level, float[] row, float[] halves, float half, int length) {
        float best = 0;
        int found = -1;
        for (int j = 0; j < length; j++) {
            float gap = level - (residuals[j] + falls[j]);
            if (gap > 0) {
                float gain = gap * gap / (Math.abs(half + halves[j] - row[j]) + MIN_CURVATURE);
                if (best < gain) {
                    best = gain;
                    found = j;
                }
            }
        }
        return found;
    }
}
