package dev.mercer.numeric;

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
     * Computes 2ⁿ·eʳ with |r| ≤ ½ ln 2, and eʳ by a Chebyshev fit good to a few units in the last place. The API's own
     * EXP changes its last bit once compiled, so a saved model would not repeat its predictions.
     */
    @Override
    public void exp(double[] x, double a, double b, double[] out, int length) {
        DoubleVector slope = constant(a, a);
        DoubleVector offset = constant(b, b);
        DoubleVector least = constant(LEAST_EXPONENT, LEAST_EXPONENT);
        DoubleVector greatest = constant(709, 88);
        DoubleVector zero = constant(0, 0);
        DoubleVector infinity = constant(1 / 0.0, 1 / 0.0);
        // Adding this rounds to an integer, and leaves n plus the exponent's bias in the lowest bits.
        DoubleVector shifter = constant(0x1.8p52 + 1023, 0x1.8p23 + 127);
        DoubleVector log2e = constant(1.4426950408889634, 1.4426950408889634);
        DoubleVector ln2High = constant(-0.6931471803691238, -0.693359375);
        DoubleVector ln2Low = constant(-1.9082149292705877e-10, 2.1219444005469057e-4);
        DoubleVector one = constant(1, 1);
        DoubleVector c2 = constant(0.5000000000000001, 0.4999937213862548);
        DoubleVector c3 = constant(0.16666666666615648, 0.1666657702559799);
        DoubleVector c4 = constant(0.041666666666624164, 0.04187564445233737);
        DoubleVector c5 = constant(0.008333333367311603, 0.008363173074513711);
        DoubleVector c6 = constant(0.0013888888917196719, 0);
        DoubleVector c7 = constant(0.0001984119064754424, 0);
        DoubleVector c8 = constant(2.4801521322368692e-05, 0);
        DoubleVector c9 = constant(2.7632640675430236e-06, 0);
        DoubleVector c10 = constant(2.7620075879983367e-07, 0);
        for (int i = 0; i < length; i += LANES) {
            DoubleVector exponent = multiplyAdd(load(x, i), slope, offset);
            DoubleVector shifted = multiplyAdd(exponent, log2e, shifter);
            DoubleVector n = shifted.sub(shifter);
            DoubleVector r = multiplyAdd(n, ln2Low, multiplyAdd(n, ln2High, exponent));
            DoubleVector sum = c5;
            if (WIDE) {
                sum = multiplyAdd(multiplyAdd(c10, r, c9), r, c8);
                sum = multiplyAdd(multiplyAdd(multiplyAdd(sum, r, c7), r, c6), r, c5);
            }
            sum = multiplyAdd(multiplyAdd(multiplyAdd(sum, r, c4), r, c3), r, c2);
            sum = multiplyAdd(multiplyAdd(sum, r, one), r, one);
            DoubleVector twoToN = shifted.reinterpretAsLongs()
                    .lanewise(VectorOperators.LSHL, MANTISSA_BITS)
                    .reinterpretAsDoubles();
            sum.mul(twoToN)
                    .blend(zero, exponent.lt(least))
                    .blend(infinity, greatest.lt(exponent))
                    .intoArray(out, i);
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
}
