package dev.mercer.internal.loops;

import static dev.mercer.internal.loops.DoubleSimdLoops.LANES;
import static dev.mercer.internal.loops.DoubleSimdLoops.SPECIES;
import static dev.mercer.internal.loops.DoubleSimdLoops.load;
import static dev.mercer.internal.loops.DoubleSimdLoops.multiplyAdd;

import jdk.incubator.vector.DoubleVector;

/** The {@link Mixer} on the Vector API. */
final class DoubleSimdMixLoops extends DoubleMixLoops {
    @Override
    public void multiply(
            double[] tile, int width, int from, int to, double[] coefficients, int offset, int stride, double[] sums) {
        for (int k = 0; k < stride; k += LANES) {
            DoubleVector sum0 = DoubleVector.zero(SPECIES);
            DoubleVector sum1 = sum0;
            DoubleVector sum2 = sum0;
            DoubleVector sum3 = sum0;
            for (int j = from, row = offset + k; j < to; j++, row += stride) {
                DoubleVector factors = load(coefficients, row);
                sum0 = multiplyAdd(DoubleVector.broadcast(SPECIES, tile[j]), factors, sum0);
                sum1 = multiplyAdd(DoubleVector.broadcast(SPECIES, tile[width + j]), factors, sum1);
                sum2 = multiplyAdd(DoubleVector.broadcast(SPECIES, tile[2 * width + j]), factors, sum2);
                sum3 = multiplyAdd(DoubleVector.broadcast(SPECIES, tile[3 * width + j]), factors, sum3);
            }
            sum0.intoArray(sums, k);
            sum1.intoArray(sums, stride + k);
            sum2.intoArray(sums, 2 * stride + k);
            sum3.intoArray(sums, 3 * stride + k);
        }
    }
}
