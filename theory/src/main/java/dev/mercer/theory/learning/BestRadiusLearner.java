package dev.mercer.theory.learning;

import dev.mercer.certificate.Delta;
import dev.mercer.internal.ridge.Ball;
import dev.mercer.internal.search.BallLearner;
import dev.mercer.internal.search.KernelChoice;
import dev.mercer.numeric.Resources;
import dev.mercer.solver.KernelExpansion;
import dev.mercer.theory.Assume;
import dev.mercer.theory.approximation.BallApproximation;
import dev.mercer.theory.approximation.BestRadius;
import dev.mercer.theory.approximation.BiasVariance;
import dev.mercer.theory.entropy.Route;
import dev.mercer.tuning.Learned;
import dev.mercer.tuning.Learner;
import dev.mercer.tuning.TrainingSet;
import java.util.function.DoubleFunction;

/**
 * Least squares in the Gaussian kernel's ball whose radius makes the approximation error of Ch. II, Theorem 6 plus the
 * sample error of Theorem C* least. The radius depends on the number of rows, and on nothing in them,
 * unless the bound is vacuous and the fit does worse than guessing.
 *
 * <p>The space also holds the constants within R of the target's range. That is still convex and fixed in advance, and the
 * best free constant is always among them.
 *
 * @param width the kernel's length scale, in sides of the box
 * @param approximation for the regression function less the middle of the target's range
 */
public record BestRadiusLearner(Declared declared, double width, BallApproximation approximation, Delta delta)
        implements Learner {
    public BestRadiusLearner {
        Assume.positive("width", width);
    }

    @Override
    public Learned learn(TrainingSet rows, long seed, Resources resources) {
        BoxProblem problem = new BoxProblem(declared, rows);
        double reach = problem.range().width() / 2;
        // A member is within R + (R + reach) of the range's middle, and a target within reach of it.
        BiasVariance best = new BestRadius(approximation, 2, 2 * reach, rows.rows(), delta.value())
                .among(size -> problem.ball(width, size)
                        .sup(Route.Method.SERIES_DIRECT)
                        .withOffset(size + reach)::centred);
        String remedy = "take a wider kernel, or fewer columns";
        Assume.that(Double.isFinite(best.total()), "the ball has a covering number that can be computed", remedy);
        DoubleFunction<Learned> inBall = size -> new BallLearner(
                        KernelChoice.fixed(problem.gaussian(width)), new Ball(size), BallLearner.Constant.FITTED)
                .learn(problem.centred(), seed, resources);
        double radius = best.size();
        Learned fit = inBall.apply(radius);
        // A vacuous bound promises nothing that a look at the rows could spoil.
        while (problem.vacuous(best.total())
                && radius > problem.range().width()
                && problem.losesToGuessing(fit.outOfSample())) {
            radius /= 10;
            fit = inBall.apply(radius);
        }
        String assumptions = "the rows are independent, and the declared ranges, smoothness and noise are right";
        String claim = fit.converged()
                ? problem.claim(best.total(), delta.value(), assumptions)
                : "The solve is not exact, so the bound does not apply.";
        String note = "The bias-variance bound chose the radius " + BoxProblem.atMost(best.size()) + ". " + claim
                + (radius < best.size()
                        ? " So wide a ball did worse than guessing, and the radius was cut to "
                                + BoxProblem.atMost(radius) + "."
                        : "");
        return problem.restore(fit, (KernelExpansion) fit.predictor(), note);
    }
}
