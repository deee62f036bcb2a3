package dev.mercer.solver;

import dev.mercer.internal.gram.GramTiles;
import dev.mercer.internal.gram.KernelOperator;
import dev.mercer.internal.loops.Loops;
import dev.mercer.internal.loops.NativeMatrix;
import dev.mercer.internal.ridge.ConjugateGradients;
import dev.mercer.internal.ridge.DirectRidge;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Resources;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * A ridge problem solved by conjugate gradients on products with K. The products run in floats while that works, and the
 * residual is corrected, and in the end judged, in doubles.
 */
final class IterativeRidge {
    /** The residual is computed afresh each time it has fallen by this factor. */
    private static final double CORRECT_EVERY = 3e-3;

    /** Floats are tried up to this ratio of the kernel's diagonal to the noise. */
    private static final double FLOAT_RANGE = 1e5;

    private static final double LEAST_NOISE = 1e-11;
    private static final int MOST_REFINEMENTS = 25;

    private final RidgeProblem problem;
    private final Resources resources;
    private final GramTiles<double[]> exactTiles;
    private final boolean floats;

    private IterativeRidge(RidgeProblem asked, Resources resources) {
        this.resources = resources;
        exactTiles = GramTiles.of(asked.kernel(), asked.points());
        double scale = DirectRidge.meanOf(exactTiles.diagonal());
        problem = asked.withNoise(Math.max(asked.noise(), LEAST_NOISE * scale));
        floats = scale < FLOAT_RANGE * problem.noise() && DirectRidge.withinFloats(scale);
    }

    /** Iterates from {@code start} until ‖y − G·a‖ ≤ tolerance·‖y‖, or for {@code limit} steps. */
    static Solution solve(
            RidgeProblem problem, Matrix start, int rank, double tolerance, int limit, Resources resources) {
        int[] order = Splitter.shuffle(problem.rows(), Purpose.unseeded());
        Solution shuffled =
                new IterativeRidge(problem.select(order), resources).solve(start.select(order), rank, tolerance, limit);
        Matrix coefficients = shuffled.coefficients().placedAt(order, order.length);
        return new Solution(coefficients, shuffled.noise(), shuffled.iterations(), shuffled.converged());
    }

    /**
     * Factors G in floats, in half the time and memory, and lets a few steps in doubles remove the rounding. Empty if the
     * noise is too small for that.
     */
    static Optional<Solution> refine(RidgeProblem problem, double tolerance, Resources resources) {
        IterativeRidge ridge = new IterativeRidge(problem, resources);
        if (!ridge.floats) {
            return Optional.empty();
        }
        GramTiles<float[]> tiles = GramTiles.of(Loops.floats(), problem.kernel(), problem.points());
        Matrix zero = new Matrix(problem.rows(), problem.targets().columns());
        try (NativeMatrix<float[]> matrix = NativeMatrix.allocate(Loops.floats(), problem.rows(), problem.rows())) {
            return DirectRidge.factor(tiles, problem.noiseByRow(), matrix, resources)
                    .map(factor -> ridge.iterate(zero, factor::solve, ridge.exactTiles, tolerance, MOST_REFINEMENTS))
                    .filter(Solution::converged);
        }
    }

    private Solution solve(Matrix start, int rank, double tolerance, int limit) {
        resources.progress().update("solving", 0);
        GramTiles<?> quickTiles =
                floats ? GramTiles.of(Loops.floats(), problem.kernel(), problem.points()) : exactTiles;
        try (LandmarkPreconditioner preconditioner = new LandmarkPreconditioner(problem, quickTiles, rank, resources)) {
            return iterate(start, preconditioner::apply, quickTiles, tolerance, limit);
        }
    }

    private Solution iterate(
            Matrix start, UnaryOperator<Matrix> preconditioner, GramTiles<?> quickTiles, double tolerance, int limit) {
        UnaryOperator<Matrix> exact = operator(exactTiles);
        UnaryOperator<Matrix> quick = operator(quickTiles);
        boolean rounded = quickTiles.loops().bytes() < Double.BYTES;
        Matrix targets = problem.targets();
        double size = Math.sqrt(targets.squaredNorm());
        double goal = tolerance * size;
        Matrix residual = start.squaredNorm() == 0 ? targets : targets.minus(exact.apply(start));
        ConjugateGradients search = new ConjugateGradients(start, residual, preconditioner);
        double verified = search.residualNorm();
        int steps = 0;
        while (verified > goal && steps < limit) {
            search.step(rounded ? quick : exact);
            steps++;
            double believed = search.residualNorm();
            if (!(believed > Math.max(goal, rounded ? CORRECT_EVERY * verified : 0)) || steps == limit) {
                search.correct(targets.minus(exact.apply(search.solution())));
                double before = verified;
                verified = search.residualNorm();
                // Floats go on while they gain a digit between checks, or their own residual is about right.
                rounded &= verified <= before / 10 || verified <= 2 * believed;
            }
            double done = Math.log(believed / size) / Math.log(tolerance);
            resources.progress().update("solving", Math.min(1, Math.max(0, done)));
        }
        return new Solution(search.solution(), problem.noise(), steps, verified <= goal);
    }

    private UnaryOperator<Matrix> operator(GramTiles<?> tiles) {
        KernelOperator kernel = KernelOperator.symmetric(tiles);
        double[] noises = problem.noiseByRow();
        return v -> {
            Matrix product = kernel.apply(v, resources.workers());
            product.add(1, v.scaledRows(noises));
            return product;
        };
    }
}
