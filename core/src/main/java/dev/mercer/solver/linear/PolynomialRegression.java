package dev.mercer.solver.linear;

import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Resources;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Least squares on the monomials of the columns. It works in centred variables, where powers are far from dependent,
 * and converts the coefficients back in extended precision. The intercept is never penalised.
 *
 * @param lambda the penalty on the coefficients' squared norm, or 0
 * @param radius a bound on that norm instead
 * @param standardised whether that norm is taken on standardised columns, rather than in their own units
 */
public record PolynomialRegression(
        int degree, boolean intercept, double lambda, OptionalDouble radius, boolean standardised) {
    private static final double ROUNDING = Math.ulp(1.0) / 2;

    public PolynomialRegression {
        if (lambda != 0 && radius.isPresent()) {
            throw InputException.of(
                    "%s determines the penalty; give it or %s, not both", Setting.RADIUS, Setting.LAMBDA);
        }
    }

    /** Ordinary least squares with an intercept. */
    public static PolynomialRegression ofDegree(int degree) {
        return new PolynomialRegression(degree, true, 0, OptionalDouble.empty(), false);
    }

    /** Fits one column of {@code targets} for each output, to rows of equal weight. */
    public PolynomialFit fit(Points points, Matrix targets) {
        return fit(points, targets, Matrices.filled(points.rows(), 1), Resources.defaults());
    }

    /** Fits one column of {@code targets} for each output. */
    public PolynomialFit fit(Points points, Matrix targets, double[] weights, Resources resources) {
        Monomials basis = basis(points, weights);
        LeastSquares problem = problem(basis, points, targets, weights, resources);
        LinearFit fit = solve(problem);
        double condition = problem.conditionNumber();
        int rank = problem.rank();
        boolean plain = fit.lambda() == 0;
        Optional<Matrix> errors =
                plain && points.rows() > rank ? Optional.of(problem.standardErrors()) : Optional.empty();
        OptionalDouble rounding = plain && rank == basis.size() && condition * ROUNDING < 1
                ? OptionalDouble.of(problem.perturbationBound(ROUNDING, ROUNDING))
                : OptionalDouble.empty();
        Matrix centred = fit.predictor().coefficients();
        return new PolynomialFit(basis, centred, fit.coefficients(), errors, fit.lambda(), rank, condition, rounding);
    }

    /** The function that {@link #fit} finds, without its statistics. */
    public BasisExpansion predictor(Points points, Matrix targets, double[] weights, Resources resources) {
        return solve(problem(basis(points, weights), points, targets, weights, resources))
                .predictor();
    }

    private LeastSquares problem(
            Monomials basis, Points points, Matrix targets, double[] weights, Resources resources) {
        DesignMatrix design = new DesignMatrix(basis, points, targets, weights, resources);
        Substitution toColumns = Substitution.toColumns(basis);
        // The coefficients of plain powers depend wildly on a column's origin, so those of centred ones are measured.
        boolean ownUnits = !standardised && !(intercept && degree > 1);
        Substitution toMeasured = ownUnits ? toColumns : Substitution.identity(basis.size());
        return new LeastSquares(design, intercept ? 1 : 0, toMeasured, toColumns, Substitution.fromColumns(basis));
    }

    private LinearFit solve(LeastSquares problem) {
        return radius.isPresent() ? problem.inBall(radius.getAsDouble()) : problem.penalised(lambda);
    }

    private Monomials basis(Points points, double[] weights) {
        int columns = points.columns();
        Bases.requireSize(columns);
        boolean penalised = lambda != 0 || radius.isPresent();
        // A norm in the columns' own units forbids scaling, and centring too unless it only moves the intercept.
        boolean scaled = !penalised || standardised;
        boolean centred = intercept && (scaled || degree == 1);
        double total = Arrays.stream(weights).sum();
        double[] origin = points.rows() == 0 ? new double[columns] : points.row(0);
        double[] means = new double[columns];
        double[] squares = new double[columns];
        for (int i = 0; i < Math.min(points.rows(), weights.length); i++) {
            double[] row = points.row(i);
            for (int j = 0; j < columns; j++) {
                double offset = row[j] - origin[j];
                means[j] += weights[i] / total * offset;
                squares[j] += weights[i] / total * offset * offset;
            }
        }
        int[] categories = new int[columns];
        double[] centres = new double[columns];
        double[] scales = new double[columns];
        for (int j = 0; j < columns; j++) {
            categories[j] = points.categories(j);
            double deviation = Math.sqrt(squares[j] - means[j] * means[j]);
            centres[j] = centred && categories[j] == 0 ? origin[j] + means[j] : 0;
            scales[j] = scaled && categories[j] == 0 && deviation > 0 && Double.isFinite(deviation) ? deviation : 1;
        }
        return new Monomials(categories, degree, intercept, centres, scales);
    }
}
