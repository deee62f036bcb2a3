package dev.mercer.solver.linear;

import dev.mercer.numeric.InputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The real Fourier basis of the torus (ℝ/2πℤ)ⁿ, for the frequencies α ∈ ℤⁿ with ‖α‖² ≤ {@code bound} (Cucker and
 * Smale 2002, Ch. II, §1). The constant comes first, then cos α·x and sin α·x for each pair ±α by ascending ‖α‖. They
 * are orthonormal for Lebesgue measure.
 */
public final class FourierBasis implements Basis {
    private final int dimension;
    private final double bound;
    private final List<int[]> frequencies = new ArrayList<>();

    public FourierBasis(int dimension, double bound) {
        if (dimension < 1 || !(bound >= 0)) {
            throw new InputException("a Fourier basis needs a dimension of at least 1 and a bound of at least 0, got "
                    + dimension + " and " + bound);
        }
        this.dimension = dimension;
        this.bound = bound;
        LatticeWalk walk = new LatticeWalk(dimension, 0, FourierBasis::squaredNorm);
        for (LatticeWalk.Step step = walk.next(); step.energy() <= bound; step = walk.next()) {
            if (step.energy() > 0) {
                addSigns(step.point());
            }
        }
    }

    private static double squaredNorm(int[] frequency) {
        return Arrays.stream(frequency).mapToDouble(k -> (double) k * k).sum();
    }

    /** Adds every choice of signs that keeps the first non-zero entry positive. */
    private void addSigns(int[] magnitudes) {
        int first = frequencies.size();
        for (int i = 0; i < dimension; i++) {
            if (magnitudes[i] == 0) {
                continue;
            }
            int end = frequencies.size();
            if (end == first) {
                frequencies.add(magnitudes);
            }
            for (int f = first; f < end; f++) {
                int[] mirrored = frequencies.get(f).clone();
                mirrored[i] = -mirrored[i];
                frequencies.add(mirrored);
            }
            Bases.requireSize(size());
        }
    }

    public int dimension() {
        return dimension;
    }

    public double bound() {
        return bound;
    }

    /** Each function's eigenvalue ‖α‖² under −Δ. */
    public double[] eigenvalues() {
        double[] eigenvalues = new double[size()];
        Arrays.setAll(eigenvalues, j -> j == 0 ? 0 : squaredNorm(frequencies.get((j - 1) / 2)));
        return eigenvalues;
    }

    @Override
    public int size() {
        return 1 + 2 * frequencies.size();
    }

    @Override
    public double[] values(double[] x) {
        Bases.requireDimension(x, dimension);
        double[] values = new double[size()];
        values[0] = Math.pow(2 * Math.PI, -dimension / 2.0);
        double amplitude = Math.sqrt(2) * values[0];
        for (int f = 0; f < frequencies.size(); f++) {
            double phase = 0;
            for (int i = 0; i < dimension; i++) {
                phase += frequencies.get(f)[i] * x[i];
            }
            values[2 * f + 1] = amplitude * Math.cos(phase);
            values[2 * f + 2] = amplitude * Math.sin(phase);
        }
        return values;
    }
}
