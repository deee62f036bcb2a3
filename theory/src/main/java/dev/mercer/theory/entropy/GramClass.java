package dev.mercer.theory.entropy;

import dev.mercer.internal.loops.Lapack;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.theory.Assume;
import dev.mercer.theory.calculus.Logs;
import dev.mercer.theory.covering.SampleCover;
import dev.mercer.theory.covering.SampleLowerBound;
import dev.mercer.theory.spectrum.Eigenvalues;
import dev.mercer.theory.spectrum.StationaryKernel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The ball of radius R seen on m given points: an ellipsoid with semi-axes R√γ_i, for the eigenvalues γ_i of their Gram
 * matrix. Its upper bound is a diagnostic, since the theorems need points not yet seen. None of this is in the paper.
 */
public final class GramClass {
    /** The decomposition is cubic and the upper bound quadratic; lower bounds hold for any subset of the points. */
    public static final int MOST_POINTS = 1000;

    private final Matrix gram;
    private final double radius;
    private final double[] eigenvalues;
    private final double[][] vectors;
    private final double rounding;

    public GramClass(Matrix gram, double radius) {
        int m = checkedSize(gram.rows());
        Arrays.stream(gram.data()).forEach(value -> Assume.finite("K", value));
        Assume.that(gram.equals(gram.transposed()), "K is symmetric", "it is not");
        this.gram = gram.copy();
        this.radius = Assume.positive("R", radius);
        Lapack.Eigenpairs pairs = Lapack.eigenpairs(gram);
        eigenvalues = pairs.values();
        vectors = IntStream.range(0, m).mapToObj(pairs.vectors()::column).toArray(double[][]::new);
        rounding = m * Math.ulp(1.0) * Assume.positive("the largest eigenvalue of K", eigenvalues[0]);
        double least = eigenvalues[m - 1];
        Assume.that(least >= -1e-9 * eigenvalues[0], "K is positive semidefinite", "it has the eigenvalue " + least);
    }

    /** The ball of a stationary kernel with length scale s, at points on a line. */
    public static GramClass onLine(StationaryKernel kernel, double s, double[] points, double radius) {
        Assume.positive("s", s);
        Matrix gram = new Matrix(checkedSize(points.length), points.length);
        for (int i = 0; i < points.length; i++) {
            for (int j = 0; j < points.length; j++) {
                gram.set(i, j, kernel.value(Math.abs(Assume.finite("points", points[i]) - points[j]) / s));
            }
        }
        return new GramClass(gram, radius);
    }

    private static int checkedSize(int m) {
        if (m < 1 || m > MOST_POINTS) {
            throw new InputException("a Gram matrix must have 1 to " + MOST_POINTS + " rows, got " + m);
        }
        return m;
    }

    /** Keeps the first J axes and covers them by volume, at the best J. */
    public SampleCover cover() {
        int m = eigenvalues.length;
        double[] gamma = new double[m];
        double[] lnAxes = new double[m];
        Arrays.setAll(gamma, j -> Math.max(0, eigenvalues[j]) + rounding);
        Arrays.setAll(lnAxes, j -> Math.log(radius) + Math.log(gamma[j]) / 2);
        double[] stretch = new double[m + 1];
        double[] dropped = new double[m + 1];
        double[] kept = new double[m];
        double[] lost = new double[m];
        for (int j = 0; j < m; j++) {
            int back = m - 1 - j;
            for (int x = 0; x < m; x++) {
                kept[x] += vectors[j][x] * vectors[j][x];
                lost[x] += gamma[back] * vectors[back][x] * vectors[back][x];
                stretch[j + 1] = Math.max(stretch[j + 1], Math.sqrt(kept[x]));
                dropped[back] = Math.max(dropped[back], radius * Math.sqrt(lost[x]));
            }
        }
        return epsilon -> {
            double best = Assume.positive("epsilon", epsilon) >= dropped[0] ? 0 : Double.POSITIVE_INFINITY;
            for (int j = 1; j <= m && best > 0; j++) {
                if (epsilon > dropped[j]) {
                    double[] once = DoubleStream.generate(() -> 1).limit(j).toArray();
                    Ellipsoid head = new Ellipsoid(Arrays.copyOf(lnAxes, j), once);
                    best = Math.min(best, head.lnCover(Logs.ratio(epsilon - dropped[j], stretch[j])));
                }
            }
            return best;
        };
    }

    /** ln N(ε) ≥ Σ ln⁺(R√(γ_i/m) / ε). */
    public SampleLowerBound lowerBoundByEigenvalues() {
        double[] lnRoots = lnRootsOfEigenvalues();
        return new Eigenvalues(i -> 2 * lnRoots[(int) i - 1], i -> 1, i -> i <= lnRoots.length).lowerBound(radius)::ln;
    }

    /** For any j of the points, N(ε) is at least the ellipsoid's volume over (2ε)ʲ. Points are picked greedily. */
    public SampleLowerBound lowerBoundByDeterminant() {
        List<Double> pivots = pivots();
        return epsilon -> {
            double lnScale = Logs.ratio(radius, Assume.positive("epsilon", epsilon)) - Logs.LN_2;
            double best = 0;
            double lnAxes = 0;
            for (int j = 1; j <= pivots.size(); j++) {
                lnAxes += Math.log(pivots.get(j - 1)) / 2 + lnScale;
                best = Math.max(best, lnAxes + Logs.unitBallVolume(j));
            }
            return best;
        };
    }

    /** ln √(γ_i/m) for the eigenvalues that rounding leaves certain. */
    double[] lnRootsOfEigenvalues() {
        return Arrays.stream(eigenvalues)
                .filter(value -> value > rounding)
                .map(value -> Math.log((value - rounding) / eigenvalues.length) / 2)
                .toArray();
    }

    /** The pivots of a Cholesky factorisation that takes the largest each time. */
    private List<Double> pivots() {
        int m = gram.rows();
        Matrix rest = gram.copy();
        List<Double> pivots = new ArrayList<>();
        while (pivots.size() < m) {
            int best = IntStream.range(0, m)
                    .reduce((a, b) -> rest.get(b, b) > rest.get(a, a) ? b : a)
                    .orElseThrow();
            double[] column = rest.row(best);
            if (!pivots.isEmpty() && column[best] < 1e-10 * pivots.get(0)) {
                break;
            }
            pivots.add(column[best]);
            for (int i = 0; i < m; i++) {
                for (int j = 0; j < m; j++) {
                    rest.set(i, j, rest.get(i, j) - column[i] / column[best] * column[j]);
                }
            }
        }
        return pivots;
    }
}
