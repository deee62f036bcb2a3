package dev.mercer.internal.loops;

import java.util.Arrays;

/**
 * The loops in plain Java: their definition, and the fallback without the Vector API. The JIT vectorises the
 * simplest ones by itself, so the SIMD subclass keeps those.
 */
class DoubleLoops implements Loops<double[]> {
    static final DoubleLoops BEST = Backend.choose(DoubleLoops.class, "DoubleSimdLoops", DoubleLoops::new);

    /** Below this, exp is taken as zero: arithmetic on subnormal numbers is very slow. */
    static final double LEAST_EXPONENT = Lanes.forDouble(-300, -40);

    @Override
    public int bytes() {
        return Double.BYTES;
    }

    @Override
    public int lanes() {
        return 4;
    }

    @Override
    public double[] allocate(long length) {
        return new double[Lanes.arrayLength(length)];
    }

    @Override
    public double get(double[] array, int index) {
        return array[index];
    }

    @Override
    public void set(double[] array, int index, double value) {
        array[index] = Lanes.asDouble(value);
    }

    @Override
    public void pack(double[] rows, int columns, int[] chosen, double[] strips) {
        int strip = strip();
        for (int first = 0; first < chosen.length; first += strip) {
            int count = Math.min(strip, chosen.length - first);
            // Column by column, so that the processor waits for a strip's scattered rows all at once.
            for (int c = 0; c < columns; c++) {
                for (int i = 0; i < count; i++) {
                    strips[first * columns + c * strip + i] = rows[chosen[first + i] * columns + c];
                }
            }
        }
    }

    @Override
    public double total(double[] array, int from, int length) {
        double total = 0;
        for (int i = 0; i < length; i++) {
            total += array[from + i];
        }
        return total;
    }

    @Override
    public void fill(double[] array, int length, double value) {
        Arrays.fill(array, 0, length, Lanes.asDouble(value));
    }

    @Override
    public int firstAbove(double[] array, int from, int to, double threshold) {
        var limit = Lanes.asDouble(threshold);
        for (int i = from; i < to; i++) {
            if (array[i] > limit) {
                return i;
            }
        }
        return to;
    }

    @Override
    public Distances<double[]> distances(Term term) {
        return new ScalarDistances<>(this, term);
    }

    @Override
    public void sum(double[] x, double a, double[] y, double b, double c, double[] out, int length) {
        var p = Lanes.asDouble(a);
        var q = Lanes.asDouble(b);
        var r = Lanes.asDouble(c);
        for (int i = 0; i < length; i++) {
            out[i] = p * x[i] + q * y[i] + r;
        }
    }

    @Override
    public void product(double[] x, double a, double b, double[] y, double c, double d, double[] out, int length) {
        var p = Lanes.asDouble(a);
        var q = Lanes.asDouble(b);
        var r = Lanes.asDouble(c);
        var s = Lanes.asDouble(d);
        for (int i = 0; i < length; i++) {
            out[i] = (p * x[i] + q) * (r * y[i] + s);
        }
    }

    @Override
    public void power(double[] x, double a, double b, double exponent, double[] out, int length) {
        if (exponent == 0.5) {
            root(x, a, b, out, length);
        } else if (exponent == -1) {
            reciprocal(x, a, b, out, length);
        } else {
            for (int i = 0; i < length; i++) {
                out[i] = Lanes.asDouble(Math.pow(a * x[i] + b, exponent));
            }
        }
    }

    private static void root(double[] x, double a, double b, double[] out, int length) {
        var p = Lanes.asDouble(a);
        var q = Lanes.asDouble(b);
        for (int i = 0; i < length; i++) {
            out[i] = Lanes.asDouble(Math.sqrt(p * x[i] + q));
        }
    }

    private static void reciprocal(double[] x, double a, double b, double[] out, int length) {
        var p = Lanes.asDouble(a);
        var q = Lanes.asDouble(b);
        for (int i = 0; i < length; i++) {
            out[i] = 1 / (p * x[i] + q);
        }
    }

    @Override
    public void exp(double[] x, double a, double b, double[] out, int length) {
        for (int i = 0; i < length; i++) {
            double exponent = a * x[i] + b;
            out[i] = exponent < LEAST_EXPONENT ? 0 : Lanes.asDouble(Math.exp(exponent));
        }
    }

    @Override
    public void dots(
            double[] lines, int[] starts, int first, int length, double[] vector, int offset, double[] sums, int at) {
        for (int r = 0; r < GROUP; r++) {
            int start = starts[first + r];
            var sum = Lanes.asDouble(0);
            for (int i = 0; i < length; i++) {
                sum += lines[start + i] * vector[offset + i];
            }
            sums[at + r * lanes()] += sum;
        }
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
        for (int r = 0; r < GROUP; r++) {
            int start = starts[first + r];
            var factor = factors[at + r];
            for (int i = 0; i < length; i++) {
                vector[offset + i] += factor * lines[start + i];
            }
        }
    }

    @Override
    public void multiply(
            double[] tile, int width, int from, int to, double[] coefficients, int offset, int stride, double[] sums) {
        Arrays.fill(sums, 0, GROUP * stride, 0);
        for (int line = 0; line < GROUP; line++) {
            for (int j = from; j < to; j++) {
                for (int k = 0; k < stride; k++) {
                    sums[line * stride + k] += tile[line * width + j] * coefficients[offset + (j - from) * stride + k];
                }
            }
        }
    }
}
