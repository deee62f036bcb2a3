package dev.mercer.solver.linear;

import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Functions φ₁, …, φ_N of a point, whose span is a hypothesis space (Cucker and Smale 2002, Ch. I, Example 2). */
public interface Basis {
    /** The most functions in a basis: least squares takes time N³. */
    int MAX_SIZE = 10_000;

    /** The basis of the given functions, which may be called from several threads. */
    static Basis of(List<ToDoubleFunction<double[]>> functions) {
        List<ToDoubleFunction<double[]>> fixed = List.copyOf(functions);
        return new Basis() {
            @Override
            public int size() {
                return fixed.size();
            }

            @Override
            public double[] values(double[] x) {
                double[] values = new double[fixed.size()];
                for (int j = 0; j < values.length; j++) {
                    values[j] = fixed.get(j).applyAsDouble(x);
                }
                return values;
            }
        };
    }

    /** N, the number of functions. */
    int size();

    /** φ₁(x), …, φ_N(x), in a new array. */
    double[] values(double[] x);

    /**
     * As {@link #values(double[])}. A basis that can compute past double precision also stores what rounding dropped
     * from each value in {@code remainders}, and its coefficients then come out more accurately.
     */
    default double[] values(double[] x, double[] remainders) {
        return values(x);
    }

    /** The design matrix: one row for each point, one column for each function. */
    default Matrix design(Points points) {
        Matrix design = new Matrix(points.rows(), size());
        for (int i = 0; i < points.rows(); i++) {
            System.arraycopy(values(points.row(i)), 0, design.data(), i * size(), size());
        }
        return design;
    }
}
