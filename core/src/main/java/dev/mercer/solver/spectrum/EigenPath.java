package dev.mercer.solver.spectrum;

import dev.mercer.internal.loops.Lapack;
import dev.mercer.internal.loops.Lapack.Eigenpairs;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.ridge.Ball;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Resources;
import java.util.Arrays;

/** The whole path, down to no penalty, from one eigendecomposition. */
final class EigenPath implements PenaltyPath {
    private final double[] roots;
    private final double[] eigenvalues;
    private final Matrix vectors;
    private final Matrix projections;

    /** The squared length of the targets along each eigenvector, those with eigenvalue zero included. */
    private final double[] energies;

    EigenPath(WeightedGram gram, Matrix targets, Resources resources) {
        Eigenpairs pairs = Lapack.eigenpairs(gram.dense(resources.workers()));
        double zero = Math.max(gram.size() * Math.ulp(1.0) * pairs.values()[0], 0);
        roots = gram.roots();
        eigenvalues =
                Arrays.stream(pairs.values()).filter(value -> value > zero).toArray();
        vectors = Matrices.columns(pairs.vectors(), 0, eigenvalues.length);
        Matrix all = Matrices.product(targets.scaledRows(roots).transposed(), pairs.vectors());
        energies = all.columnDots(all);
        projections = Matrices.columns(all, 0, eigenvalues.length).transposed();
    }

    @Override
    public double penaltyOn(Ball ball, double meanSquare) {
        return norm(0) <= ball.radius() ? 0 : ball.penalty(this::norm, meanSquare, Double.MIN_NORMAL, 1e-14);
    }

    private double norm(double lambda) {
        double[] parts = new double[eigenvalues.length];
        Arrays.setAll(parts, j -> Math.sqrt(eigenvalues[j] * energies[j]) / (eigenvalues[j] + lambda));
        return Matrices.norm(parts);
    }

    @Override
    public Point at(double lambda) {
        double[] gains = Matrices.map(eigenvalues, value -> 1 / (value + lambda));
        double error = 0;
        for (int j = 0; j < energies.length; j++) {
            double left = j < gains.length ? lambda * gains[j] : 1;
            error += left * left * energies[j];
        }
        return new Point(
                Matrices.product(vectors, projections.scaledRows(gains)).scaledRows(roots), norm(lambda), error, true);
    }
}
