package dev.mercer.internal.loops;

import java.util.Arrays;

/** The scalar {@link Mixer}. */
class DoubleMixLoops implements Mixer<double[]> {
    static final DoubleMixLoops BEST = Backend.choose(DoubleMixLoops.class, "DoubleSimdMixLoops", DoubleMixLoops::new);

    @Override
    public Loops<double[]> loops() {
        return DoubleLoops.BEST;
    }

    @Override
    public void multiply(
            double[] tile, int width, int from, int to, double[] coefficients, int offset, int stride, double[] sums) {
        Arrays.fill(sums, 0, Loops.GROUP * stride, 0);
        for (int line = 0; line < Loops.GROUP; line++) {
            for (int j = from; j < to; j++) {
                for (int k = 0; k < stride; k++) {
                    sums[line * stride + k] += tile[line * width + j] * coefficients[offset + (j - from) * stride + k];
                }
            }
        }
    }
}
