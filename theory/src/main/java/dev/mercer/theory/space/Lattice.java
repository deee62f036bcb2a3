package dev.mercer.theory.space;

import dev.mercer.numeric.InputException;
import dev.mercer.theory.Assume;

/** The frequencies ℤⁿ of Fourier series on the torus, counted by shells ‖α‖² = q without listing them. */
public final class Lattice {
    /** The additions that counting may take: about n·Q^1.5 for the shells up to Q. */
    private static final double WORK_LIMIT = 5e7;

    private final int n;
    private double[] counted = {1};

    public Lattice(int n) {
        this.n = (int) Assume.count("n", n);
    }

    public int n() {
        return n;
    }

    /** The last shell that can be counted quickly. */
    public int lastShell() {
        return (int) Math.pow(WORK_LIMIT / n, 2.0 / 3);
    }

    /** The number of points with ‖α‖² = q: exact below 2⁵³, rounded above, and infinite past the doubles. */
    public synchronized double shell(int q) {
        assumeCountable(q);
        if (q >= counted.length) {
            counted = count((int) Math.min(lastShell(), Math.max(64, 2L * q)));
        }
        return counted[q];
    }

    /** N(B), the dimension of the trigonometric polynomials with ‖α‖² ≤ B (Ch. II, §1). */
    public double dimension(double bound) {
        assumeCountable(bound);
        double points = 0;
        for (int q = (int) bound; q >= 0; q--) {
            points += shell(q);
        }
        return points;
    }

    /** N(B) ≤ (2⌊√B⌋ + 1)ⁿ, which corrects the paper's (2B)^(n/2). */
    public double dimensionBound(double bound) {
        return Math.pow(2 * Math.floor(Math.sqrt(Assume.nonNegative("B", bound))) + 1, n);
    }

    private void assumeCountable(double bound) {
        if (Assume.nonNegative("B", bound) > lastShell()) {
            throw new InputException("in " + n + " dimensions, frequencies are counted up to B = " + lastShell()
                    + ", got " + Assume.show(bound));
        }
    }

    private double[] count(int last) {
        double[] shells = new double[last + 1];
        shells[0] = 1;
        for (int axis = 0; axis < n && last > 0; axis++) {
            for (int q = last; q > 0; q--) {
                for (int i = 1; i * i <= q; i++) {
                    shells[q] += 2 * shells[q - i * i];
                }
            }
        }
        return shells;
    }
}
