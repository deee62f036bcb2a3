package dev.mercer.solver;

import dev.mercer.internal.gram.GramTiles;
import dev.mercer.internal.ridge.DirectRidge;
import dev.mercer.internal.ridge.Plan;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Resources;
import java.util.Optional;

/** The exact solution of a {@link RidgeProblem}, by whichever method its {@link Plan} chooses. */
public final class Ridge {
    /** The relative residual at which predictions agree with a direct solve to about a millionth. */
    public static final double EXACT = 5e-8;

    private static final int MOST_ITERATIONS = 1000;

    /** Below this, a factorisation in doubles is too quick for floats to gain anything. */
    private static final int LEAST_REFINED_ROWS = 2500;

    private Ridge() {}

    public static Plan.Sizes sizes(Kernel kernel, Points points, int outputs) {
        // The cost of a cell hardly depends on the rows, so a few are enough to find it.
        Points few = points.select(Indices.range(0, Math.min(points.rows(), 32)));
        return new Plan.Sizes(points.rows(), GramTiles.of(kernel, few).cost(), outputs);
    }

    public static Solution solve(RidgeProblem problem, Resources resources) {
        return solve(problem, new Matrix(problem.rows(), problem.targets().columns()), EXACT, resources);
    }

    /** An iterative solve begins at {@code start}, and ends at a relative residual of {@code tolerance}. */
    public static Solution solve(RidgeProblem problem, Matrix start, double tolerance, Resources resources) {
        Plan.Sizes sizes =
                sizes(problem.kernel(), problem.points(), problem.targets().columns());
        Plan plan = Plan.exact(sizes, tolerance, resources.memoryBytes());
        plan.requireWithin(resources.memoryBytes());
        if (plan instanceof Plan.Iterative iterative) {
            Plan.Direct direct = new Plan.Direct(sizes);
            boolean fallback = direct.bytes() <= resources.memoryBytes();
            // Where Cholesky fits, iterating is given up once it has cost a few times as much.
            double limit = fallback ? Math.max(100, 3 * direct.work() / sizes.productWork()) : MOST_ITERATIONS;
            Solution solution = IterativeRidge.solve(
                    problem, start, iterative.rank(), tolerance, (int) Math.min(limit, MOST_ITERATIONS), resources);
            if (solution.converged() || !fallback) {
                return solution;
            }
        }
        Optional<Solution> refined = problem.rows() < LEAST_REFINED_ROWS
                ? Optional.empty()
                : IterativeRidge.refine(problem, tolerance, resources);
        return refined.orElseGet(() -> {
            try (DirectRidge direct = problem.factor(resources)) {
                return new Solution(direct.coefficients(), direct.noise(), 0, true);
            }
        });
    }
}
