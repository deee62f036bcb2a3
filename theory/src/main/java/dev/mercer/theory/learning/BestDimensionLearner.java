package dev.mercer.theory.learning;

import dev.mercer.certificate.Delta;
import dev.mercer.internal.search.CrossValidation;
import dev.mercer.numeric.Resources;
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
 * Least squares in the first N Dirichlet eigenfunctions of the box, for the N that makes the approximation error of Ch.
 * II, Theorem 1 plus the sample error of Theorem C* least. Every such function vanishes on the box's boundary, and the
 * regression function must too. The box starts at 0 in each column.
 *
 * @param smoothness S, with S² = ∫‖∇f_ρ‖² over the box
 * @param distortion against Lebesgue measure; that of a uniform law if empty
 * @param noise σ_ρ²
 */
public record BestDimensionLearner(
        Declared declared, double smoothness, Optional<Distortion> distortion, double noise, Delta delta)
        implements Learner {
    private static final int LARGEST_DIMENSION = 1000;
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
        double largestTarget = Math.max(-problem.range().low(), problem.range().high());
        double radius = sides.length == 1 ? approximation.sufficientRadius() : 2 * largestTarget;
        BiasVariance best = new BestDimension(approximation, radius, radius + largestTarget, rows.rows(), delta.value())
                .upTo(LARGEST_DIMENSION);

        DirichletBasis basis = new DirichletBasis(sides, (int) best.size());
        BasisExpansion f = fit(basis, rows, resources);
        OutOfSample unseen = new CrossValidation(rows, VALIDATED_ROWS, VALIDATED_ROWS, seed)
                .run((part, share) -> fit(basis, part, share), resources);
        // Plain least squares is the theorem's estimator only if it lands in the ball.
        double supNorm = Arrays.stream(f.coefficients().data()).map(Math::abs).sum()
                * Math.sqrt(Math.pow(2, sides.length) / volume);
        String assumptions = "the rows are independent" + (distortion.isEmpty() ? " and uniform in the box" : "")
                + ", the declared figures are right, and the regression function vanishes on the boundary"
                + (sides.length == 1 ? "" : " and has a projection within " + Assume.show(radius) + " of 0");
        String claim = supNorm <= radius
                ? problem.claim(best.total(), delta.value(), assumptions)
                : "The fit may leave the ball that the bound is about, so the bound does not apply.";
        String note = "The bias-variance bound chose the dimension " + basis.size() + ". " + claim;
        return new Learned(f, "linear", unseen, Optional.empty(), List.of(note), true);
    }

    private static BasisExpansion fit(DirichletBasis basis, TrainingSet rows, Resources resources) {
        return LeastSquares.of(basis, rows.points(), rows.targets(), rows.weights(), resources)
                .minimumNorm()
                .predictor();
    }
}
