package dev.mercer.theory.entropy;

import dev.mercer.theory.Assume;
import dev.mercer.theory.calculus.Logs;
import dev.mercer.theory.covering.SupLowerBound;
import dev.mercer.theory.spectrum.StationaryKernel;
import java.util.Arrays;

/**
 * The volume bound Σ ln⁺(R√λ/ε) for a product kernel on the unit cube, under the uniform law on the best grid of 2 to 16
 * points a side. Its eigenvalues are the products of the one-dimensional ones. This is not in the paper.
 */
record GridLowerBound(StationaryKernel kernel, int d, double s, double radius) implements SupLowerBound {
    private static final int FINEST_GRID = 16;

    /** Every partial sum is a lower bound, so a long one may stop. */
    private static final int MOST_TERMS = 30_000;

    @Override
    public double ln(double epsilon) {
        double lnScale = Logs.ratio(radius, Assume.positive("epsilon", epsilon));
        double best = 0;
        for (int points = 2; points <= FINEST_GRID; points++) {
            double[] lnRoots = gram(points).lnRootsOfEigenvalues();
            best = Math.max(best, new Products(lnRoots).sum(lnRoots.length - 1, d, 0, lnScale + d * lnRoots[0]));
        }
        return Math.min(Double.MAX_VALUE, best);
    }

    private GramClass gram(int points) {
        double[] grid = new double[points];
        Arrays.setAll(grid, i -> i / (points - 1.0));
        return GramClass.onLine(kernel, s, grid, radius);
    }

    /** Sums over how many coordinates take each one-dimensional eigenvalue, since the order of them does not matter. */
    private static final class Products {
        private final double[] lnRoots;
        private int terms;

        Products(double[] lnRoots) {
            this.lnRoots = lnRoots;
        }

        /** Lets some of the {@code free} coordinates, now at the largest eigenvalue, take one up to {@code index}. */
        double sum(int index, int free, double lnCount, double lnAxis) {
            if (lnAxis <= 0) {
                return 0;
            }
            if (index == 0) {
                terms++;
                return Math.exp(lnCount) * lnAxis;
            }
            double sum = sum(index - 1, free, lnCount, lnAxis);
            for (int taken = 1; taken <= free && lnAxis > 0 && terms < MOST_TERMS; taken++) {
                lnCount += Logs.ratio(free - taken + 1, taken);
                lnAxis += lnRoots[index] - lnRoots[0];
                sum += sum(index - 1, free - taken, lnCount, lnAxis);
            }
            return sum;
        }
    }
}
