package dev.mercer.solver.linear;

import dev.mercer.numeric.InputException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.numbers.combinatorics.BinomialCoefficientDouble;

/**
 * The homogeneous polynomials Φ_α(x) = √C_α x^α of one degree d, with C_α the multinomial coefficient (Cucker and
 * Smale 2002, Ch. I, Example 1). They are orthonormal for the Weyl inner product, and ⟨Φ(x), Φ(t)⟩ = ⟨x, t⟩^d.
 */
public final class WeylBasis implements Basis {
    private final int variables;
    private final int degree;
    private final List<int[]> exponents = new ArrayList<>();
    private final double[] factors;

    public WeylBasis(int variables, int degree) {
        if (variables < 1 || degree < 1) {
            throw new InputException("variables and degree must be at least 1, got " + variables + " and " + degree);
        }
        this.variables = variables;
        this.degree = degree;
        int[] exponent = new int[variables];
        exponent[0] = degree;
        do {
            exponents.add(exponent.clone());
            Bases.requireSize(exponents.size());
        } while (advance(exponent));
        factors = exponents.stream().mapToDouble(this::rootOfMultinomial).toArray();
    }

    /** Steps to the next exponent in descending lexicographic order, if there is one. */
    private static boolean advance(int[] exponent) {
        int last = exponent.length - 1;
        int j = last - 1;
        while (j >= 0 && exponent[j] == 0) {
            j--;
        }
        if (j < 0) {
            return false;
        }
        int tail = exponent[last];
        exponent[last] = 0;
        exponent[j]--;
        exponent[j + 1] = tail + 1;
        return true;
    }

    private double rootOfMultinomial(int[] exponent) {
        double root = 1;
        int left = degree;
        for (int power : exponent) {
            root *= Math.sqrt(BinomialCoefficientDouble.value(left, power));
            left -= power;
        }
        return root;
    }

    public int variables() {
        return variables;
    }

    public int degree() {
        return degree;
    }

    /** The exponent α of one function. They descend lexicographically: x², xy, y². */
    public int[] exponent(int function) {
        return exponents.get(function).clone();
    }

    @Override
    public int size() {
        return factors.length;
    }

    @Override
    public double[] values(double[] x) {
        Bases.requireDimension(x, variables);
        double[] values = factors.clone();
        for (int j = 0; j < values.length; j++) {
            int[] exponent = exponents.get(j);
            for (int v = 0; v < variables; v++) {
                values[j] *= exponent[v] == 0 ? 1 : Math.pow(x[v], exponent[v]);
            }
        }
        return values;
    }
}
