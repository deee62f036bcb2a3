package dev.mercer.theory.space;

import dev.mercer.numeric.InputException;
import dev.mercer.theory.Assume;
import dev.mercer.theory.calculus.Logs;
import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;

/** The Laplacian on a box with zero boundary values, whose eigenfunctions are products of sines (Ch. II, Example 5). */
public final class DirichletBox {
    /** Eigenvalues are listed one by one, so the index times the dimension has a limit. */
    private static final int WORK_LIMIT = 2_000_000;

    private final double[] sides;

    public DirichletBox(double... sides) {
        Assume.count("n", sides.length);
        this.sides =
                Arrays.stream(sides).map(side -> Assume.positive("side", side)).toArray();
    }

    public int n() {
        return sides.length;
    }

    public double volume() {
        return Math.exp(lnVolume());
    }

    /** The k-th smallest eigenvalue ζ_k = π² Σ (kᵢ/Lᵢ)². */
    public double eigenvalue(int k) {
        if (Assume.count("k", k) * n() > WORK_LIMIT) {
            throw new InputException("eigenvalues are listed up to k = " + WORK_LIMIT / n() + " on this box, got " + k);
        }
        // Raising only the axes from the last one raised reaches each frequency once.
        record Mode(double zeta, int axis, int frequency) {}
        PriorityQueue<Mode> modes = new PriorityQueue<>(Comparator.comparingDouble(Mode::zeta));
        double[] steps =
                Arrays.stream(sides).map(side -> Math.pow(Math.PI / side, 2)).toArray();
        Mode mode = new Mode(Arrays.stream(steps).sum(), 0, 1);
        for (int found = 1; found < k; found++) {
            for (int axis = mode.axis; axis < n(); axis++) {
                int frequency = axis == mode.axis ? mode.frequency : 1;
                modes.add(new Mode(mode.zeta + (2 * frequency + 1) * steps[axis], axis, frequency + 1));
            }
            mode = modes.remove();
        }
        return mode.zeta;
    }

    /** Li and Yau's lower bound on ζ_k: n/(n + 2) · 4π² · (k / (Bₙ Vol X))^(2/n). */
    public double liYau(double k) {
        return n() / (n() + 2.0) * 4 * Math.PI * Math.PI * Math.exp(-2 * Logs.unitBallVolume(n()) / n()) * lemma1(k);
    }

    /** Ch. II, Lemma 1: ζ_k ≥ (k / Vol X)^(2/n). */
    public double lemma1(double k) {
        return Math.exp(2 * (Math.log(Assume.count("k", k)) - lnVolume()) / n());
    }

    private double lnVolume() {
        return Arrays.stream(sides).map(Math::log).sum();
    }
}
