package dev.mercer.internal.nystrom;

import dev.mercer.internal.gram.GramTiles;
import dev.mercer.internal.gram.NormalOperator;
import dev.mercer.internal.loops.Blas.Form;
import dev.mercer.internal.loops.Cholesky;
import dev.mercer.internal.loops.Loops;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.loops.NativeMatrix;
import dev.mercer.internal.ridge.ConjugateGradients;
import dev.mercer.internal.ridge.DirectRidge;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Resources;
import dev.mercer.solver.RidgeProblem;
import dev.mercer.solver.Solution;
import java.util.Arrays;
import java.util.function.Function;

/**
 * Ridge among the functions on a few centres: (KᵀWK + noise·C)·a = KᵀWy, where C is the kernel among the centres. It
 * runs conjugate gradients under the Falkon preconditioner (Rudi, Carratino and Rosasco 2017), which lets the centres,
 * by their masses D, stand in for all the rows. With D^½·C·D^½ = L·Lᵀ the unknown is Lᵀ·D^−½·a, and the preconditioner is
 * LᵀL + noise·I.
 */
public final class Nystrom implements AutoCloseable {
    /** Iteration ends when the last few steps lowered the objective by less than this share of it. */
    public static final double TOLERANCE = 1e-3;

    private static final int RECENT_STEPS = 2;
    private static final int MOST_ITERATIONS = 300;
    private static final double MOST_JITTER = 1e-2;

    /** The directions that are kept, with their products, take at most 16 MB. */
    private static final int REMEMBERED_CELLS = 1 << 20;

    /** Floats are tried up to this ratio of the kernel's largest value to λ. */
    private static final double FLOAT_RANGE = 2e6;

    /** Fewer rows count as this many, so that the jitter that floats need stays far below the noise. */
    private static final double LEAST_MASS = 2e3;

    /** Rounding in floats hides in the residuals only if they keep this share of the targets' squares. */
    private static final double LEAST_FLOAT_OBJECTIVE = 0.03;

    /** As a share of the kernel's diagonal; less is lost in the rounding of the preconditioner. */
    private static final double LEAST_LAMBDA = 1e-12;

    private final Resources resources;
    private final double noise;
    private final boolean floats;
    private final double[] roots;
    private final NativeMatrix<double[]> first;
    private final NativeMatrix<double[]> second;
    private final Cholesky<double[]> whitening;
    private final Cholesky<double[]> preconditioner;
    private boolean roundingShows;

    /** Factors the two matrices, which are held until this is closed. */
    private Nystrom(Kernel kernel, Centres centres, double askedNoise, boolean mayUseFloats, Resources resources) {
        this.resources = resources;
        int count = centres.points().rows();
        GramTiles<double[]> tiles = GramTiles.of(kernel, centres.points());
        double[] diagonal = tiles.diagonal();
        double scale = DirectRidge.meanOf(diagonal);
        double mass = Arrays.stream(centres.masses()).sum();
        noise = Math.max(askedNoise, LEAST_LAMBDA * scale * mass);
        floats = mayUseFloats
                && Arrays.stream(diagonal).max().orElse(0) * Math.max(mass, LEAST_MASS) < FLOAT_RANGE * noise
                && DirectRidge.withinFloats(scale);
        roots = Arrays.stream(centres.masses()).map(Math::sqrt).toArray();
        first = NativeMatrix.allocate(Loops.doubles(), count, count);
        second = NativeMatrix.allocate(Loops.doubles(), count, count);
        try {
            whitening = factorCentres(tiles, scale);
            whitening.squareFactorInto(second, resources.workers());
            second.addToDiagonal(Matrices.filled(count, noise));
            preconditioner = Cholesky.of(second, resources.workers(), resources.progress())
                    .orElseThrow(DirectRidge::notAKernel);
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    private Cholesky<double[]> factorCentres(GramTiles<double[]> tiles, double scale) {
        // The jitter also bounds the coefficients, and with them the rounding in a product of floats.
        double leastJitter = floats ? 1e-6 : 1e-10;
        return DirectRidge.withJitter(leastJitter, MOST_JITTER, jitter -> {
            double addend = jitter * scale;
            tiles.forEachLine(0, roots.length, true, resources.workers(), (row, line) -> {
                line[row] += addend;
                Loops.doubles().product(line, roots[row], 0, roots, 1, 0, line, row + 1);
                first.put(row, 0, line, 0, row + 1);
            });
            return Cholesky.of(first, resources.workers(), resources.progress());
        });
    }

    /** The precision that the {@link NormalOperator} needs. */
    public Loops<?> loops() {
        return floats ? Loops.floats() : Loops.doubles();
    }

    /**
     * Runs {@code solve}, in floats if they promise to serve, and again in doubles if they turn out not to.
     *
     * @param solve calls {@link #solve(NormalOperator, double, double)} with an operator on {@link #loops()}
     */
    public static Solution run(
            Kernel kernel, Centres centres, double noise, Resources resources, Function<Nystrom, Solution> solve) {
        try (Nystrom quick = new Nystrom(kernel, centres, noise, true, resources)) {
            Solution solution = solve.apply(quick);
            if (!quick.roundingShows) {
                return solution;
            }
        }
        try (Nystrom exact = new Nystrom(kernel, centres, noise, false, resources)) {
            return solve.apply(exact);
        }
    }

    /** Solves a problem whose rows are in this process. */
    public static Solution solve(RidgeProblem problem, Centres centres, double tolerance, Resources resources) {
        return run(problem.kernel(), centres, problem.noise(), resources, nystrom -> {
            GramTiles<?> tiles = GramTiles.of(nystrom.loops(), problem.kernel(), centres.points());
            return nystrom.solve(problem.against(tiles), problem.energy(), tolerance);
        });
    }

    /**
     * Solves for rows that may be anywhere.
     *
     * @param energy Σ wᵢ·‖yᵢ‖², the objective at zero
     */
    public Solution solve(NormalOperator rows, double energy, double tolerance) {
        resources.progress().update("solving", 0);
        Matrix right = whiten(rows.rightSide(resources.workers()));
        ConjugateGradients search =
                new ConjugateGradients(new Matrix(right.rows(), right.columns()), right, preconditioner::solve);
        search.remember(REMEMBERED_CELLS / right.data().length);
        double[] falls = Matrices.filled(RECENT_STEPS, energy);
        double objective = energy;
        double recent = 1;
        int steps = 0;
        for (; recent > tolerance && steps < MOST_ITERATIONS && !roundingShows; steps++) {
            falls[steps % RECENT_STEPS] = search.step(v -> {
                Matrix product = whiten(rows.apply(coefficients(v), resources.workers()));
                product.add(noise, v);
                return product;
            });
            objective -= falls[steps % RECENT_STEPS];
            roundingShows = floats && objective < LEAST_FLOAT_OBJECTIVE * energy;
            recent = energy > 0 ? Arrays.stream(falls).sum() / Math.max(objective, 1e-10 * energy) : 0;
            resources.progress().update("solving", Math.min(1, Math.max(0, Math.log(recent) / Math.log(tolerance))));
        }
        // An objective below zero can only come from rounding that has led the iteration astray.
        boolean converged = recent <= tolerance && objective >= -1e-6 * energy;
        return new Solution(coefficients(search.solution()), noise, steps, converged);
    }

    private Matrix whiten(Matrix sums) {
        Matrix rounded = sums.copy();
        if (floats) {
            // Their further digits are noise that depends on the order of summing, and the iteration would magnify it.
            Arrays.setAll(rounded.data(), cell -> (float) sums.data()[cell]);
        }
        return whitening.solveFactor(Form.PLAIN, rounded.scaledRows(roots));
    }

    private Matrix coefficients(Matrix unknown) {
        return whitening.solveFactor(Form.TRANSPOSED, unknown).scaledRows(roots);
    }

    @Override
    public void close() {
        first.close();
        second.close();
    }
}
