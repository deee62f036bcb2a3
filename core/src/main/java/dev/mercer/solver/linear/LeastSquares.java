package dev.mercer.solver.linear;

import dev.mercer.internal.loops.Lapack;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.ridge.Ball;
import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Resources;
import java.util.Arrays;
import org.apache.commons.numbers.core.DD;

/**
 * Minimises ‖AW − Y‖², where A holds a basis's values at the points (Cucker and Smale 2002, Appendix B). One
 * orthogonal factorisation serves every output, penalty and radius. Each solution is then refined with residuals in
 * double-double arithmetic, so that it is right to nearly all digits even when A is ill conditioned.
 */
public final class LeastSquares {
    /** Square matrices that a solve holds at once, LAPACK's copies included. */
    private static final int SQUARES_HELD = 10;

    private static final int MAX_REFINEMENTS = 12;

    /** Refinement ends when the next step would change the fitted values by this share of the targets. */
    private static final double REFINED = 1e-27;

    private final DesignMatrix design;
    private final int size;
    private final int free;
    private final Substitution toMeasured;
    private final Substitution toReported;
    private final Substitution fromReported;
    private final Matrix triangle;
    private final RankRevealed plain;

    @SuppressWarnings("ArrayRecordComponent")
    private record Refined(PreciseMatrix weights, double[] squares) {}

    /**
     * Factorises a problem whose coefficients are reported on another basis of the same span.
     *
     * @param free how many leading coefficients stay out of every norm and penalty
     * @param toMeasured gives the coefficients whose norm decides between equally good solutions
     */
    LeastSquares(
            DesignMatrix design,
            int free,
            Substitution toMeasured,
            Substitution toReported,
            Substitution fromReported) {
        this.design = design;
        this.size = design.basis().size();
        this.free = free;
        this.toMeasured = toMeasured;
        this.toReported = toReported;
        this.fromReported = fromReported;
        this.triangle = design.triangle();
        this.plain = RankRevealed.of(triangle, size, design.rows());
    }

    /** The problem for a given design matrix, with one column of {@code targets} for each output. */
    public static LeastSquares of(Matrix design, Matrix targets) {
        double[] ones = Matrices.filled(design.columns(), 1);
        Basis columns = new Monomials(new int[ones.length], 1, false, new double[ones.length], ones);
        return of(columns, Points.of(design), targets);
    }

    /** The working memory of a solve. */
    public static long bytes(int terms, int outputs) {
        long width = (long) terms + outputs;
        return SQUARES_HELD * width * width * Double.BYTES;
    }

    /** The problem for a basis at some points, with one column of {@code targets} for each output. */
    public static LeastSquares of(Basis basis, Points points, Matrix targets) {
        return of(basis, points, targets, Matrices.filled(points.rows(), 1), Resources.defaults());
    }

    /** As {@link #of(Basis, Points, Matrix)}, where the empirical error is a weighted mean. */
    public static LeastSquares of(Basis basis, Points points, Matrix targets, double[] weights, Resources resources) {
        Substitution same = Substitution.identity(basis.size());
        return new LeastSquares(new DesignMatrix(basis, points, targets, weights, resources), 0, same, same, same);
    }

    /** W = A†Y (Proposition 10): the minimiser, or the shortest one where there are many. */
    public LinearFit minimumNorm() {
        return penalised(0);
    }

    /** The minimiser of the empirical error + λ‖W‖², which solves (AᵀA + λmI)W = AᵀY. */
    public LinearFit penalised(double lambda) {
        if (!(lambda >= 0 && Double.isFinite(lambda))) {
            throw InputException.of("%s must be zero or a positive number, got %s", Setting.LAMBDA, lambda);
        }
        RankRevealed problem = problem(lambda);
        Refined refined = refine(problem, lambda);
        if (problem.rank() < size) {
            refined.weights.add(shortening(refined.weights.rounded(), problem));
        }
        return fit(refined, lambda);
    }

    /** The minimiser of the empirical error over ‖W‖ ≤ {@code radius}. */
    public LinearFit inBall(double radius) {
        Ball ball = new Ball(radius);
        LinearFit unconstrained = penalised(0);
        if (unconstrained.norm() <= radius) {
            return unconstrained;
        }
        double targets = targetNorm();
        double meanSquare = targets * targets / design.totalWeight();
        return penalised(ball.penalty(this::normAt, meanSquare, Double.MIN_NORMAL, 1e-14));
    }

    /** The rank of A, judged with its columns scaled to unit norm. */
    public int rank() {
        return plain.rank();
    }

    /** The singular values of A, in descending order. */
    public double[] singularValues() {
        Matrix square = Matrices.columns(Matrices.rows(triangle, 0, size), 0, size);
        double[] values = Lapack.singularValues(fromReported.after(square));
        Arrays.fill(values, rank(), size, 0);
        return Arrays.copyOf(values, Math.min(size, design.rows()));
    }

    /** κ = ‖A‖‖A†‖: the largest singular value over the smallest that is not zero. */
    public double conditionNumber() {
        if (rank() == 0) {
            return 0;
        }
        // The largest singular value of A† is accurate even where the smallest of A is lost in rounding.
        double[] values = singularValues();
        return values[0] * (rank() == size ? Lapack.singularValues(covarianceRoot())[0] : 1 / values[rank() - 1]);
    }

    /** A†, with one row for each basis function and one column for each point. */
    public Matrix pseudoInverse() {
        Matrix orthonormal = Matrices.product(design.matrix(), plain.root());
        return Matrices.product(covarianceRoot(), orthonormal.transposed());
    }

    /**
     * The covariance (AᵀA)† of {@link #minimumNorm} under uncorrelated noise of variance 1. At full rank, no linear
     * unbiased estimator has a smaller trace (Theorem 6, Gauss and Markov).
     */
    public Matrix unitCovariance() {
        Matrix root = covarianceRoot();
        return Matrices.product(root, root.transposed());
    }

    /**
     * The standard errors of {@link #minimumNorm}'s coefficients, for uncorrelated noise whose variance is estimated by
     * ‖y − Aw‖²/(m − rank).
     */
    public Matrix standardErrors() {
        int spare = design.rows() - rank();
        if (spare < 1) {
            throw new InputException("standard errors need more rows than the rank, which is " + rank());
        }
        double[] squares = refine(plain, 0).squares;
        Matrix root = covarianceRoot();
        Matrix errors = new Matrix(size, design.outputs());
        for (int j = 0; j < size; j++) {
            double spread = Matrices.norm(root.row(j));
            for (int k = 0; k < design.outputs(); k++) {
                errors.set(j, k, spread * Math.sqrt(squares[k] / spare));
            }
        }
        return errors;
    }

    /**
     * Theorem 5: how far the solution can move when ‖δA‖ ≤ {@code epsilonA}‖A‖ and ‖δy‖ ≤ {@code epsilonY}‖y‖. It needs
     * full rank and κ·{@code epsilonA} &lt; 1. For several outputs, the norms of W and Y are Frobenius norms.
     */
    public double perturbationBound(double epsilonA, double epsilonY) {
        if (!(epsilonA >= 0 && epsilonY >= 0)) {
            throw new InputException("perturbations must be at least 0, got " + epsilonA + " and " + epsilonY);
        }
        if (rank() < size) {
            throw new InputException("the perturbation bound needs full rank, but it is " + rank() + " of " + size);
        }
        double kappa = conditionNumber();
        if (!(kappa * epsilonA < 1)) {
            throw new InputException("the perturbation bound needs κ·εA below 1, got " + kappa * epsilonA);
        }
        LinearFit fit = minimumNorm();
        double normA = singularValues()[0];
        double normW = Matrices.norm(fit.coefficients().data());
        double residual = Math.sqrt(fit.empiricalError() * design.totalWeight());
        double forcing = epsilonA * normW + epsilonY * targetNorm() / normA + epsilonA * kappa * residual / normA;
        return kappa / (1 - kappa * epsilonA) * forcing + epsilonA * kappa * normW;
    }

    private double targetNorm() {
        return Matrices.norm(
                Matrices.columns(triangle, size, triangle.columns()).data());
    }

    private Matrix covarianceRoot() {
        return toReported.apply(shortest(plain.root(), plain));
    }

    private LinearFit fit(Refined refined, double lambda) {
        Matrix weights = refined.weights.rounded();
        double norm = Matrices.norm(counted(weights).data());
        double error = Arrays.stream(refined.squares).sum() / design.totalWeight();
        BasisExpansion function = new BasisExpansion(design.basis(), weights);
        return new LinearFit(function, toReported.apply(refined.weights), lambda, norm, error);
    }

    private Matrix counted(Matrix weights) {
        return Matrices.rows(weights, free, size);
    }

    private double normAt(double lambda) {
        RankRevealed problem = problem(lambda);
        return Matrices.norm(counted(shortest(problem.solution(), problem)).data());
    }

    /** A penalty is one more row for each coefficient, asking that it be zero. */
    private RankRevealed problem(double lambda) {
        if (lambda == 0) {
            return plain;
        }
        Matrix penalty = new Matrix(size, triangle.columns());
        for (int j = free; j < size; j++) {
            penalty.set(j, j, Math.sqrt(lambda) * Math.sqrt(design.totalWeight()));
        }
        return RankRevealed.of(Lapack.triangle(Matrices.stack(triangle, penalty)), size, design.rows());
    }

    private Matrix shortest(Matrix weights, RankRevealed problem) {
        Matrix shortest = weights.copy();
        if (problem.rank() < size) {
            shortest.add(1, shortening(weights, problem));
        }
        return shortest;
    }

    /** The move within the kernel of A that makes the weights shortest. */
    private Matrix shortening(Matrix weights, RankRevealed problem) {
        Matrix directions = counted(toMeasured.apply(problem.nullSpace()));
        Matrix lengths = Lapack.leastSquares(directions, counted(toMeasured.apply(weights)));
        return Matrices.product(problem.nullSpace(), lengths).times(-1);
    }

    /** Corrected semi-normal equations: each step shrinks the error by about κ·2⁻⁵². */
    private Refined refine(RankRevealed problem, double lambda) {
        PreciseMatrix weights = new PreciseMatrix(problem.solution().copy());
        Matrix rootTransposed = problem.root().transposed();
        double contraction = problem.conditionNumber() * Math.ulp(1.0);
        double previous = Double.POSITIVE_INFINITY;
        for (int pass = 1; ; pass++) {
            DesignMatrix.Residuals residuals = design.residuals(weights);
            DD pull = DD.ofProduct(-lambda, design.totalWeight());
            for (int j = free; j < size; j++) {
                for (int k = 0; k < design.outputs(); k++) {
                    residuals.correlations().add(j, k, weights.get(j, k).multiply(pull));
                }
            }
            Matrix step =
                    Matrices.product(rootTransposed, residuals.correlations().rounded());
            double length = Matrices.norm(step.data());
            boolean improves = length > 0 && length < previous / 2;
            if (improves) {
                weights.add(Matrices.product(problem.root(), step));
            }
            if (!improves || pass == MAX_REFINEMENTS || length * contraction <= REFINED * targetNorm()) {
                return new Refined(weights, residuals.squares());
            }
            previous = length;
        }
    }
}
