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

/**
 * Least squares in the Gaussian kernel's ball whose radius makes the approximation error of Ch. II, Theorem 6 plus the
 * sample error of Theorem C* least. The radius depends on the number of rows, and on nothing in them.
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
        BiasVariance best = new BestRadius(approximation, 1, problem.range().width() / 2, rows.rows(), delta.value())
                .among(radius -> problem.ball(width, radius).sup(Route.Method.SERIES_DIRECT)::centred);
        String remedy = "take a wider kernel, or fewer columns";
        Assume.that(Double.isFinite(best.total()), "the ball has a covering number that can be computed", remedy);
        Learned fit = new BallLearner(KernelChoice.fixed(problem.gaussian(width)), new Ball(best.size()), false)
                .learn(problem.centred(), seed, resources);
        String assumptions = "the rows are independent, and the declared ranges, smoothness and noise are right";
        String claim = fit.converged()
                ? problem.claim(best.total(), delta.value(), assumptions)
                : "The solve is not exact, so the bound does not apply.";
        String note = "The bias-variance bound chose the radius " + BoxProblem.atMost(best.size()) + ". " + claim;
        return problem.restore(fit, (KernelExpansion) fit.predictor(), note);
    }
}
