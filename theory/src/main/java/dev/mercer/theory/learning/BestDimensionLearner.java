package dev.mercer.theory.learning;

import dev.mercer.certificate.Delta;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.predictor.Stack;
import dev.mercer.internal.search.CrossValidation;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Resources;
import dev.mercer.solver.Predictor;
import dev.mercer.solver.linear.Basis;
import dev.mercer.solver.linear.BasisExpansion;
import dev.mercer.solver.linear.DirichletBasis;
import dev.mercer.solver.linear.LeastSquares;
import dev.mercer.theory.Assume;
import dev.mercer.theory.approximation.BestDimension;
import dev.mercer.theory.approximation.BiasVariance;
import dev.mercer.theory.approximation.DirichletApproximation;
import dev.mercer.theory.approximation.Distortion;
import dev.mercer.theory.space.DirichletBox;
import dev.mercer.tuning.Learned;
import dev.mercer.tuning.Learner;
import dev.mercer.tuning.OutOfSample;
import dev.mercer.tuning.TrainingSet;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Least squares in the constants and the first N Dirichlet eigenfunctions of the box, for the N that makes the
 * approximation error of Ch. II, Theorem 1 plus the sample error of Theorem C* least. Every such function is constant on
 * the box's boundary, and the regression function must be too. The box starts at 0 in each column.
 *
 * @param smoothness S, with S² = ∫‖∇f_ρ‖² over the box
 * @param distortion against Lebesgue measure; that of a uniform law if empty
 * @param noise σ_ρ²
 */
public record BestDimensionLearner(
        Declared declared, double smoothness, Optional<Distortion> distortion, double noise, Delta delta)
        implements Learner {
    private static final int LARGEST_DIMENSION = 1000;

    /** Once the sample error is vacuous it stops growing, and would no longer keep the dimension below the rows. */
    private static final int ROWS_PER_DIMENSION = 20;

    private static final int VALIDATED_ROWS = 2000;

    @Override
    public Learned learn(TrainingSet rows, long seed, Resources resources) {
        Assume.that(!rows.classes(), "the target is a number", "it is a class");
        BoxProblem problem = new BoxProblem(declared, rows);
        boolean fromZero = problem.sides().stream().allMatch(side -> side.low() == 0);
        Assume.that(fromZero, "the box starts at 0", "it is " + declared.box());
        double[] sides = problem.sides().stream().mapToDouble(Interval::high).toArray();
        double volume = new DirichletBox(sides).volume();
        Distortion d = distortion.orElseGet(() -> Distortion.ofUniform(volume));
        DirichletApproximation approximation =
                new DirichletApproximation(sides.length, volume, d, Assume.positive("S", smoothness), noise);
        // The ball is about the middle of the range, and the boundary's value is within reach of that.
        double reach = problem.range().width() / 2;
        double radius = reach + (sides.length == 1 ? approximation.sufficientRadius() : reach);
        BiasVariance best = new BestDimension(approximation, radius, radius + reach, rows.rows(), delta.value())
                .withConstantUpTo(Math.max(1, Math.min(LARGEST_DIMENSION, rows.rows() / ROWS_PER_DIMENSION)));
        DirichletBasis basis = new DirichletBasis(sides, (int) best.size());
        Shifted f = fit(basis, rows, resources);
        OutOfSample unseen = new CrossValidation(rows, VALIDATED_ROWS, VALIDATED_ROWS, seed)
                .run((part, share) -> fit(basis, part, share).predictor(), resources);
        // Plain least squares is the theorem's estimator only if it lands in the ball.
        double supNorm = Math.abs(f.constant - problem.range().middle())
                + Arrays.stream(f.sines.coefficients().data()).map(Math::abs).sum()
                        * Math.sqrt(Math.pow(2, sides.length) / volume);
        String assumptions = "the rows are independent" + (distortion.isEmpty() ? " and uniform in the box" : "")
                + ", the declared figures are right, and the regression function is constant on the boundary"
                + (sides.length == 1
                        ? ""
                        : " and has a projection within " + Assume.show(radius) + " of the range's middle");
        String claim = supNorm <= radius
                ? problem.claim(best.total(), delta.value(), assumptions)
                : "The fit may leave the ball that the bound is about, so the bound does not apply.";
        String note = "The bias-variance bound chose the dimension " + basis.size() + ". " + claim;
        return new Learned(f.predictor(), "linear", unseen, Optional.empty(), List.of(note), true);
    }

    private record Shifted(double constant, BasisExpansion sines) {
        Predictor predictor() {
            return new Stack(List.of(new Stack.Member(1, sines)), List.of(constant));
        }
    }

    /** The constant has norm 1 on the box, as the sines do, so that a large box cannot make them count as 0 beside it. */
    private static Shifted fit(DirichletBasis basis, TrainingSet rows, Resources resources) {
        int size = basis.size();
        double unit = Math.sqrt(new DirichletBox(basis.sides()).volume());
        Basis withConstant = new Basis() {
            @Override
            public int size() {
                return size + 1;
            }

            @Override
            public double[] values(double[] x) {
                double[] values = Arrays.copyOf(basis.values(x), size + 1);
                values[size] = 1 / unit;
                return values;
            }
        };
        Matrix weights = LeastSquares.of(withConstant, rows.points(), rows.targets(), rows.weights(), resources)
                .minimumNorm()
                .coefficients();
        return new Shifted(weights.get(size, 0) / unit, new BasisExpansion(basis, Matrices.rows(weights, 0, size)));
    }
}
