package dev.mercer.internal.loops;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** The loops that the JIT cannot vectorise by itself, on the Vector API. */
final class DoubleSimdLoops extends DoubleLoops {
    static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED.withShape(VectorShape.preferredShape());
    static final int LANES = SPECIES.length();

    /** An x86 core with narrow vectors may lack fused multiply-add, which Java then emulates very slowly. */
    private static final boolean FUSED =
            SPECIES.vectorBitSize() >= 256 || "aarch64".equals(System.getProperty("os.arch"));

    /** Java 17 has no instructions for masks of two lanes, so such narrow vectors clamp where wider ones compare. */
    static final boolean MASKS = LANES > 2;

    private static final double LOG2_E = 1.4426950408889634;
    private static final int MANTISSA_BITS = (int) Lanes.forDouble(52, 23);
    private static final boolean WIDE = MANTISSA_BITS > 23;

    private final Map<Term, Distances<double[]>> distances = new ConcurrentHashMap<>();

    static DoubleVector load(double[] array, int index) {
        return DoubleVector.fromArray(SPECIES, array, index);
    }

    static DoubleVector multiplyAdd(DoubleVector a, DoubleVector b, DoubleVector c) {
        return FUSED ? a.fma(b, c) : a.mul(b).add(c);
    }

    private static DoubleVector constant(double wide, double narrow) {
        return DoubleVector.broadcast(SPECIES, Lanes.forDouble(wide, narrow));
    }

    @Override
    public int lanes() {
        return LANES;
    }

    @Override
    public Distances<double[]> distances(Term term) {
        return distances.computeIfAbsent(term, key -> Specialiser.copy(DoubleSimdDistances.class, key));
    }

    /**
     * Computes 2ⁿ·2ʳ with |r| ≤ ½, and 2ʳ by a Chebyshev fit; the error is about that of rounding the argument. The
     * API's own EXP changes its last bit once compiled, so a saved model would not repeat its predictions.
     */
    @Override
    public void exp(double[] x, double a, double b, double[] out, int length) {
        DoubleVector slope = constant(a * LOG2_E, a * LOG2_E);
        DoubleVector offset = constant(b * LOG2_E, b * LOG2_E);
        DoubleVector least = constant(LEAST_EXPONENT * LOG2_E, LEAST_EXPONENT * LOG2_E);
        DoubleVector bias = constant(1023, 127);
        DoubleVector zero = constant(0, 0);
        DoubleVector infinity = constant(1 / 0.0, 1 / 0.0);
        // Adding this rounds to an integer, and leaves n plus the exponent's bias in the lowest bits.
        DoubleVector shifter = constant(0x1.8p52 + 1023, 0x1.8p23 + 127);
        DoubleVector c0 = constant(1, 1);
        DoubleVector c1 = constant(0.6931471805599462, 0.6931471805599453);
        DoubleVector c2 = constant(0.24022650695910075, 0.2402234903802036);
        DoubleVector c3 = constant(0.05550410866465167, 0.05550381013796457);
        DoubleVector c4 = constant(0.009618129107618665, 0.009666368515385448);
        DoubleVector c5 = constant(0.0013333558200794592, 0.0013381302537320797);
        DoubleVector c6 = constant(0.00015403530424776529, 0);
        DoubleVector c7 = constant(1.5252672924850737e-05, 0);
        DoubleVector c8 = constant(1.3215451633221434e-06, 0);
        DoubleVector c9 = constant(1.0205905413765595e-07, 0);
        DoubleVector c10 = constant(7.070977866508138e-09, 0);
        for (int i = 0; i < length; i += LANES) {
            DoubleVector exponent = multiplyAdd(load(x, i), slope, offset);
            if (!MASKS) {
                exponent = exponent.max(bias.neg()).min(bias.add(c0));
            }
            DoubleVector shifted = exponent.add(shifter);
            DoubleVector r = exponent.sub(shifted.sub(shifter));
            // The terms are taken in pairs: a single chain of them would leave the processor waiting.
            DoubleVector square = r.mul(r);
            DoubleVector sum = multiplyAdd(c5, r, c4);
            if (WIDE) {
                DoubleVector top = multiplyAdd(c10, square, multiplyAdd(c9, r, c8));
                sum = multiplyAdd(top, square.mul(square), multiplyAdd(multiplyAdd(c7, r, c6), square, sum));
            }
            sum = multiplyAdd(multiplyAdd(sum, square, multiplyAdd(c3, r, c2)), square, multiplyAdd(c1, r, c0));
            DoubleVector twoToN = shifted.reinterpretAsLongs()
                    .lanewise(VectorOperators.LSHL, MANTISSA_BITS)
                    .reinterpretAsDoubles();
            DoubleVector power = sum.mul(twoToN);
            if (MASKS) {
                power = power.blend(zero, exponent.lt(least)).blend(infinity, bias.lt(exponent));
            }
            power.intoArray(out, i);
        }
    }

    @Override
    public void product(double[] x, double a, double b, double[] y, double c, double d, double[] out, int length) {
        if (length % LANES != 0) {
            super.product(x, a, b, y, c, d, out, length);
            return;
        }
        DoubleVector p = constant(a, a);
        DoubleVector q = constant(b, b);
        DoubleVector r = constant(c, c);
        DoubleVector s = constant(d, d);
        for (int i = 0; i < length; i += LANES) {
            multiplyAdd(load(x, i), p, q).mul(multiplyAdd(load(y, i), r, s)).intoArray(out, i);
        }
    }

    @Override
    public void dots(
            double[] lines, int[] starts, int first, int length, double[] vector, int offset, double[] sums, int at) {
        int start0 = starts[first];
        int start1 = starts[first + 1];
        int start2 = starts[first + 2];
        int start3 = starts[first + 3];
        DoubleVector sum0 = DoubleVector.zero(SPECIES);
        DoubleVector sum1 = sum0;
        DoubleVector sum2 = sum0;
        DoubleVector sum3 = sum0;
        for (int i = 0; i < length; i += LANES) {
            DoubleVector factor = load(vector, offset + i);
            sum0 = multiplyAdd(load(lines, start0 + i), factor, sum0);
            sum1 = multiplyAdd(load(lines, start1 + i), factor, sum1);
            sum2 = multiplyAdd(load(lines, start2 + i), factor, sum2);
            sum3 = multiplyAdd(load(lines, start3 + i), factor, sum3);
        }
        load(sums, at).add(sum0).intoArray(sums, at);
        load(sums, at + LANES).add(sum1).intoArray(sums, at + LANES);
        load(sums, at + 2 * LANES).add(sum2).intoArray(sums, at + 2 * LANES);
        load(sums, at + 3 * LANES).add(sum3).intoArray(sums, at + 3 * LANES);
    }

    @Override
    public void combine(
            double[] lines,
            int[] starts,
            int first,
            int length,
            double[] vector,
            int offset,
            double[] factors,
            int at) {
        int start0 = starts[first];
        int start1 = starts[first + 1];
        int start2 = starts[first + 2];
        int start3 = starts[first + 3];
        DoubleVector factor0 = DoubleVector.broadcast(SPECIES, factors[at]);
        DoubleVector factor1 = DoubleVector.broadcast(SPECIES, factors[at + 1]);
        DoubleVector factor2 = DoubleVector.broadcast(SPECIES, factors[at + 2]);
        DoubleVector factor3 = DoubleVector.broadcast(SPECIES, factors[at + 3]);
        for (int i = 0; i < length; i += LANES) {
            DoubleVector sum = multiplyAdd(load(lines, start0 + i), factor0, load(vector, offset + i));
            sum = multiplyAdd(load(lines, start1 + i), factor1, sum);
            sum = multiplyAdd(load(lines, start2 + i), factor2, sum);
            multiplyAdd(load(lines, start3 + i), factor3, sum).intoArray(vector, offset + i);
        }
    }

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
