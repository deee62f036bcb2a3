package dev.mercer.solver.svm;

import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.svm.Decomposition;
import dev.mercer.internal.svm.Decomposition.Solution;
import dev.mercer.internal.svm.Dual;
import dev.mercer.internal.svm.Gram;
import dev.mercer.internal.svm.SvmTraining;
import dev.mercer.internal.text.Setting;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Resources;
import dev.mercer.numeric.Workers;
import dev.mercer.solver.KernelExpansion;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Trains support vector machines, with LIBSVM's meaning of C, ε and the tolerance: it minimises ½‖w‖² + C Σ loss, and a
 * row's weight multiplies its C.
 *
 * @param tolerance the largest violation of optimality that is left, in the units of the decision values
 * @param iterations the most iterations for one problem, or 100 for each row if that is more
 */
public record Svm(Kernel kernel, double cost, double tolerance, long iterations) {
    /** LIBSVM's default. */
    public static final double TOLERANCE = 1e-3;

    private static final long ITERATIONS = 10_000_000;

    public Svm {
        requireCost(cost);
        if (!(tolerance > 0)) {
            throw new InputException("the tolerance must be positive, got " + tolerance);
        }
    }

    /** With LIBSVM's tolerance and limit on iterations. */
    public Svm(Kernel kernel, double cost) {
        this(kernel, cost, TOLERANCE, ITERATIONS);
    }

    /** Refuses a C that is not positive and finite. */
    public static void requireCost(double cost) {
        if (!(cost > 0 && Double.isFinite(cost))) {
            throw InputException.of("%s must be a positive number, got %s", Setting.COST, cost);
        }
    }

    /** Refuses an ε that is negative or not finite. */
    public static void requireEpsilon(double epsilon) {
        if (!(epsilon >= 0 && Double.isFinite(epsilon))) {
            throw InputException.of("%s must be zero or a positive number, got %s", Setting.EPSILON, epsilon);
        }
    }

    public Svm withTolerance(double tolerance) {
        return new Svm(kernel, cost, tolerance, iterations);
    }

    public Svm withIterations(long iterations) {
        return new Svm(kernel, cost, tolerance, iterations);
    }

    /** ε-regression: an error costs nothing up to {@code epsilon}, and grows linearly from there. */
    public SupportVectorRegressor regress(
            Points points, double[] targets, double epsilon, double[] weights, Resources resources) {
        requireEpsilon(epsilon);
        int rows = requireRows(points, targets.length, weights);
        // The problem is solved for targets in [-1, 1], where floats have the most room.
        double low = Arrays.stream(targets).min().orElseThrow();
        double high = Arrays.stream(targets).max().orElseThrow();
        if (!Double.isFinite(high - low)) {
            throw new InputException("the targets must be finite, but they run from " + low + " to " + high);
        }
        double centre = low + (high - low) / 2;
        double scale = high > low ? (high - low) / 2 : 1;
        double[] scaled = new double[rows];
        double[] lower = new double[rows];
        double[] upper = new double[rows];
        for (int i = 0; i < rows; i++) {
            scaled[i] = (targets[i] - centre) / scale;
            upper[i] = cost * weights[i] / scale;
            lower[i] = -upper[i];
        }
        Dual dual = new Dual(Indices.range(0, rows), scaled, lower, upper, epsilon / scale);
        Gram gram = Gram.of(kernel, points);
        // A fixed tolerance would accept a constant for tiny targets, and ask for lost digits of huge ones.
        double accuracy = Math.max(tolerance / Math.max(scale, 1), Math.min(tolerance, 1e-9));
        Solution solution = new Decomposition(dual, gram, gram.newCache(), accuracy, limit(rows), resources).solve();
        int[] support = Indices.where(rows, i -> solution.beta()[i] != 0);
        double[] coefficients = Matrices.map(Indices.select(solution.beta(), support), beta -> scale * beta);
        double[] intercept = {centre + scale * solution.intercept()};
        return new SupportVectorRegressor(
                new KernelExpansion(kernel, points.select(support), Matrix.ofColumn(coefficients), intercept),
                Optional.of(training(List.of(solution), scale, OptionalDouble.of(epsilon))));
    }

    /**
     * C-classification, one class against one. A class with no rows loses every vote to a class that has some.
     *
     * @param labels each row's class, from 0 to {@code classes - 1}
     */
    public SupportVectorClassifier classify(
            Points points, int[] labels, int classes, double[] weights, Resources resources) {
        requireRows(points, labels.length, weights);
        ClassPairs pairs = new ClassPairs(labels, classes);
        Gram gram = Gram.of(kernel, points);
        // Many pairs keep the workers busy by themselves; a few share them inside each kernel product.
        boolean sideBySide = pairs.count() > 1
                && (pairs.count() >= 2 * resources.workers().count() || pairs.largest() <= Decomposition.WHOLE);
        long bytes = Decomposition.bytes(pairs.largest());
        Resources each = sideBySide ? resources.share(pairs.count(), bytes) : resources;
        Solution[] solutions = new Solution[pairs.count()];
        Workers workers = sideBySide ? resources.crew(pairs.count(), bytes) : Workers.inline();
        workers.forEach(solutions.length, gram::newCache, (cache, pair) -> {
            Dual dual = pairs.dual(pair, cost, weights);
            solutions[pair] = new Decomposition(dual, gram, cache, tolerance, limit(dual.size()), each).solve();
            synchronized (solutions) {
                resources.progress().update("support vectors", (pair + 1.0) / solutions.length);
            }
        });
        SvmTraining training = training(Arrays.asList(solutions), 1, OptionalDouble.empty());
        return pairs.assemble(kernel, points, solutions, training);
    }

    /** The heap that the cached rows of the kernel's matrix take in a solve of this many rows. */
    public static long cacheBytes(int rows, Resources resources) {
        return Math.min(resources.memoryBytes(), Decomposition.bytes(rows)) / 2;
    }

    private static int requireRows(Points points, int targets, double[] weights) {
        if (points.rows() < 1 || targets != points.rows() || weights.length != points.rows()) {
            throw new InputException("each row needs a target and a weight, got " + points.rows() + " rows, " + targets
                    + " targets and " + weights.length + " weights");
        }
        for (double weight : weights) {
            if (!(weight >= 0 && Double.isFinite(weight))) {
                throw new InputException("a weight must be zero or a positive number, got " + weight);
            }
        }
        return points.rows();
    }

    private long limit(int rows) {
        return Math.max(iterations, 100L * rows);
    }

    private SvmTraining training(List<Solution> solutions, double scale, OptionalDouble epsilon) {
        double[] norms = new double[solutions.size()];
        double[] objectives = new double[norms.length];
        Arrays.setAll(norms, p -> scale * Math.sqrt(solutions.get(p).squaredNorm()));
        Arrays.setAll(objectives, p -> scale * scale * solutions.get(p).objective());
        boolean converged = solutions.stream().allMatch(Solution::converged);
        return new SvmTraining(cost, epsilon, norms, objectives, converged);
    }
}
