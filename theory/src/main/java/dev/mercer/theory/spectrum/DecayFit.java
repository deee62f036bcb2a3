package dev.mercer.theory.spectrum;

import dev.mercer.internal.loops.Lapack;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.numeric.Matrix;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** Fits each law of decay by least squares on the eigenvalues' logarithms. */
final class DecayFit {
    /** Eigenvalues below this share of the largest have lost digits to rounding. */
    private static final double LEAST_SHARE = 1e-12;

    /** A spectrum that ends while still above this share has ended, and not faded. */
    private static final double ABRUPT_END = 1e-7;

    private static final int LEAST_RANKS = 4;

    /** With a power to choose, the exponential law has one more parameter, so it must halve the squared misfit. */
    private static final double CLEARLY_BETTER = 0.5;

    /** Over a few hundred ranks, a smaller power of j is only a bend in a power law. */
    private static final double LEAST_POWER = 0.3;

    private final double[] eigenvalues;

    /** In geometric steps, so that the many late eigenvalues do not drown the early ones. */
    private final int[] ranks;

    private record Line(double intercept, double slope, double misfit) {}

    DecayFit(double[] eigenvalues) {
        this.eigenvalues = eigenvalues;
        // The first is mostly the constant function's, and past a quarter of the rows they fall short of the kernel's.
        ranks = IntStream.iterate(2, j -> j <= eigenvalues.length / 4, j -> j + 1 + j / 8)
                .filter(j -> eigenvalues[j - 1] > LEAST_SHARE * eigenvalues[0])
                .toArray();
    }

    Optional<FittedDecay> best() {
        int rank = Indices.count(eigenvalues.length, j -> eigenvalues[j] > LEAST_SHARE * eigenvalues[0]);
        if (rank > 0 && rank <= eigenvalues.length / 2 && eigenvalues[rank - 1] > ABRUPT_END * eigenvalues[0]) {
            return Optional.of(new FittedDecay.FiniteRank(rank));
        } else if (ranks.length < LEAST_RANKS) {
            return Optional.empty();
        }
        int last = ranks[ranks.length - 1];
        Line power = against(Math::log);
        double p = IntStream.rangeClosed(4, 40)
                .mapToObj(twentieths -> twentieths / 20.0)
                .min(Comparator.comparingDouble(tried -> against(j -> Math.pow(j, tried)).misfit))
                .orElseThrow();
        Line exponential = against(j -> Math.pow(j, p));
        return Optional.of(
                p >= LEAST_POWER && exponential.slope < 0 && exponential.misfit < CLEARLY_BETTER * power.misfit
                        ? new FittedDecay.ExponentialLike(
                                -exponential.slope, Math.exp(exponential.intercept / 2), p, last)
                        : new FittedDecay.PowerLike(-power.slope - 1, Math.exp(power.intercept / 2), last));
    }

    private Line against(DoubleUnaryOperator ofRank) {
        Matrix design = Matrix.ofRows(IntStream.of(ranks)
                .mapToObj(j -> new double[] {1, ofRank.applyAsDouble(j)})
                .toArray(double[][]::new));
        Matrix logs = Matrix.ofColumn(IntStream.of(ranks)
                .mapToDouble(j -> Math.log(eigenvalues[j - 1]))
                .toArray());
        Matrix line = Lapack.leastSquares(design, logs);
        return new Line(
                line.get(0, 0),
                line.get(1, 0),
                Matrices.product(design, line).minus(logs).squaredNorm());
    }
}
