package dev.mercer.internal.search;

import dev.mercer.internal.ridge.Ball;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Resources;
import dev.mercer.solver.KernelExpansion;
import dev.mercer.solver.Predictor;
import dev.mercer.solver.spectrum.KernelBall;
import dev.mercer.tuning.Learned;
import dev.mercer.tuning.Learner;
import dev.mercer.tuning.OutOfSample;
import dev.mercer.tuning.Recipe;
import dev.mercer.tuning.TrainingSet;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;

/**
 * Least squares in a ball of the kernel's space.
 *
 * @param constant what is added to the ball's functions
 */
public record BallLearner(KernelChoice choice, Ball ball, Constant constant) implements Learner {
    private static final int FITTED_ROWS = 800;
    private static final int JUDGED_ROWS = 1000;

    /** The constant term of a fit. */
    public enum Constant {
        /** As in the paper's estimator. */
        NONE,
        /** The targets' mean, taken out first. */
        MEAN,
        /** Fitted with the function, and free of the ball. */
        FITTED
    }

    /** With an {@code intercept}, the targets' mean is taken out first. */
    public BallLearner(KernelChoice choice, Ball ball, boolean intercept) {
        this(choice, ball, intercept ? Constant.MEAN : Constant.NONE);
    }

    @Override
    public Learned learn(TrainingSet rows, long seed, Resources resources) {
        Footprint.of(rows, Footprint.PLAIN_COPIES)
                .require(rows.rows(), 0, Note.of("fit fewer rows or %s", Setting.FEATURES));
        DoubleFunction<Kernel> family = choice.family(rows.points());
        CrossValidation validation = new CrossValidation(rows, FITTED_ROWS, JUDGED_ROWS, seed);
        DoubleFunction<BiFunction<TrainingSet, Resources, Predictor>> method = lengthScale ->
                (part, share) -> fit(family.apply(lengthScale), part, share).function();
        ToDoubleFunction<double[]> loss =
                settings -> CrossValidation.squaredError(rows, validation.run(method.apply(settings[0]), resources));
        double lengthScale =
                new CompassSearch(List.of(choice.width(rows.points())), loss, resources.progress()).run()[0];
        Kernel kernel = family.apply(lengthScale);
        KernelBall.Fit fit = fit(kernel, rows, resources);
        OutOfSample outOfSample = validation.estimate(choice.scale(), method.apply(lengthScale), resources);
        Recipe recipe = Recipe.of(kernel, fit.lambda() * rows.rows());
        return new Learned(fit.function(), "ridge", outOfSample, Optional.of(recipe), fit.exact(), notes(fit));
    }

    private KernelBall.Fit fit(Kernel kernel, TrainingSet rows, Resources resources) {
        if (constant == Constant.FITTED) {
            return KernelBall.withConstant(kernel, rows.points(), rows.targets(), rows.weights(), resources)
                    .fit(ball.radius());
        }
        double[] intercepts = constant == Constant.MEAN
                ? rows.means()
                : new double[rows.targets().columns()];
        Matrix centred = rows.targets().shifted(-1, intercepts);
        KernelBall.Fit fit = KernelBall.of(kernel, rows.points(), centred, rows.weights(), resources)
                .fit(ball.radius());
        KernelExpansion shifted =
                new KernelExpansion(kernel, rows.points(), fit.function().coefficients(), intercepts);
        return new KernelBall.Fit(shifted, fit.lambda(), fit.norm(), fit.empiricalError(), fit.exact());
    }

    private static List<Note> notes(KernelBall.Fit fit) {
        if (!fit.exact()) {
            return List.of(Note.of(
                    "The solve did not converge to the best function in so wide a ball; this one has norm %s. A smaller %s helps.",
                    (float) fit.norm(), Setting.RADIUS));
        }
        String slack = "The radius does not constrain the fit: plain least squares has norm %s.";
        return fit.lambda() > 0 ? List.of() : List.of(Note.of(slack, (float) fit.norm()));
    }
}
