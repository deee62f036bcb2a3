package dev.mercer.solver.linear;

import dev.mercer.numeric.InputException;
import java.util.Arrays;

/**
 * The first eigenfunctions of −Δ that vanish on the boundary of the box Π [0, Lᵢ] (Cucker and Smale 2002, Ch. II,
 * Example 5): φ(x) = Π √(2/Lᵢ) sin(kᵢπxᵢ/Lᵢ), with eigenvalue π² Σ (kᵢ/Lᵢ)². They are orthonormal on the box.
 */
public final class DirichletBasis implements Basis {
    private final double[] sides;
    private final int[][] modes;
    private final double[] eigenvalues;

    public DirichletBasis(double[] sides, int size) {
        if (size < 1 || sides.length == 0 || !Arrays.stream(sides).allMatch(s -> s > 0 && Double.isFinite(s))) {
            throw new InputException("a Dirichlet basis needs positive sides and at least one function, got " + size
                    + " on " + Arrays.toString(sides));
        }
        Bases.requireSize(size);
        this.sides = sides.clone();
        modes = new int[size][];
        eigenvalues = new double[size];
        LatticeWalk walk = new LatticeWalk(sides.length, 1, this::eigenvalue);
        for (int j = 0; j < size; j++) {
            LatticeWalk.Step step = walk.next();
            modes[j] = step.point();
            eigenvalues[j] = step.energy();
        }
    }

    private double eigenvalue(int[] mode) {
        double sum = 0;
        for (int i = 0; i < sides.length; i++) {
            double frequency = Math.PI * mode[i] / sides[i];
            sum += frequency * frequency;
        }
        return sum;
    }

    public double[] sides() {
        return sides.clone();
    }

    /** ζ₁ ≤ … ≤ ζ_N. */
    public double[] eigenvalues() {
        return eigenvalues.clone();
    }

    @Override
    public int size() {
        return modes.length;
    }

    @Override
    public double[] values(double[] x) {
        Bases.requireDimension(x, sides.length);
        double[] values = new double[modes.length];
        for (int j = 0; j < values.length; j++) {
            values[j] = 1;
            for (int i = 0; i < sides.length; i++) {
                values[j] *= Math.sqrt(2 / sides[i]) * Math.sin(modes[j][i] * Math.PI * x[i] / sides[i]);
            }
        }
        return values;
    }
}
