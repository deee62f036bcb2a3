package dev.mercer.model;

import dev.mercer.internal.encoding.Encoder;
import dev.mercer.internal.learner.BallLearner;
import dev.mercer.internal.learner.LinearLearner;
import dev.mercer.internal.learner.RidgeLearner;
import dev.mercer.internal.learner.SvmLearner;
import dev.mercer.internal.predictor.Stack;
import dev.mercer.internal.ridge.Ball;
import dev.mercer.internal.search.KernelChoice;
import dev.mercer.internal.search.RidgeSettings;
import dev.mercer.internal.search.descent.ColumnScale;
import dev.mercer.internal.svm.SupportVectorMachine;
import dev.mercer.internal.svm.SvmTraining;
import dev.mercer.kernel.Gaussian;
import dev.mercer.numeric.InputException;
import dev.mercer.solver.linear.PolynomialRegression;
import dev.mercer.tuning.Learner;
import dev.mercer.tuning.Recipe;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** Turns settings into a {@link Learner}, and refuses those that the method would ignore. */
final class Learners {
    private Learners() {}

    static Learner choose(Settings settings, boolean sparse) {
        if (settings.like.isPresent()) {
            refuse(settings, "--like, which fixes the kernel", "kernel", "length-scale", "lambda", "scale", "radius");
            refuse(settings, "--like, which fixes the columns", "features");
        }
        if (settings.learner.isPresent()) {
            String own = settings.gave("select") ? "--select" : "a learner of your own";
            refuse(settings, own, "method", "kernel", "length-scale", "lambda", "centres");
            refuse(settings, own, "cost", "epsilon", "radius", "degree");
            return settings.learner.get();
        }
        boolean likeSvm = settings.like.isPresent() && settings.like.get().predictor() instanceof SupportVectorMachine;
        return switch (likeSvm && settings.method == Method.AUTO ? Method.SVM : settings.method) {
            case AUTO -> ridge(settings, RidgeSettings.Solver.AUTO, sparse);
            case RIDGE -> ridge(settings, RidgeSettings.Solver.EXACT, sparse);
            case NYSTROM -> ridge(settings, RidgeSettings.Solver.NYSTROM, sparse);
            case SVM -> svm(settings, sparse);
            case LINEAR -> linear(settings);
        };
    }

    /** Whether the settings leave the model's make and size to the search, this fit's or an earlier one's. */
    static boolean isAutomatic(Settings settings) {
        return settings.method == Method.AUTO
                && settings.learner.isEmpty()
                && settings.like.map(old -> old.predictor() instanceof Stack).orElse(true)
                && Stream.of("kernel", "length-scale", "lambda", "radius", "centres")
                        .noneMatch(settings::gave);
    }

    /** What the encoder does to numbers. */
    static Encoder.Scaling scaling(Settings settings, boolean sparse) {
        if (settings.method == Method.LINEAR) {
            // It scales for itself, and reports a coefficient for every column.
            return Encoder.Scaling.NONE_KEEPING_CONSTANTS;
        }
        if (settings.scale.orElse(sparse ? Scale.NONE : Scale.STANDARD) != Scale.NONE) {
            return Encoder.Scaling.STANDARD;
        }
        boolean exactly = settings.scale.isPresent() || !settings.intercept;
        return exactly ? Encoder.Scaling.NONE_KEEPING_CONSTANTS : Encoder.Scaling.NONE;
    }

    private static Learner ridge(Settings settings, RidgeSettings.Solver solver, boolean sparse) {
        refuse(settings, "kernel ridge; it is for --method svm", "cost", "epsilon");
        refuseDegreeWithoutKernel(settings);
        if (settings.radius.isPresent()) {
            refuse(settings, "--radius, which determines the penalty and is solved exactly", "lambda", "centres");
            if (solver == RidgeSettings.Solver.NYSTROM) {
                refuse(settings, "--method nystrom", "radius");
            }
            return new BallLearner(
                    kernelChoice(settings, sparse), new Ball(settings.radius.getAsDouble()), settings.intercept);
        }
        return new RidgeLearner(new RidgeSettings(
                solver,
                settings.kernel,
                settings.lengthScale,
                settings.lambda,
                columnScale(settings, sparse),
                settings.centres,
                settings.effort,
                settings.intercept,
                settings.like.map(Learners::recipeOf)));
    }

    private static Learner svm(Settings settings, boolean sparse) {
        refuse(settings, "--method svm, whose penalty is --cost", "lambda", "radius", "centres");
        refuseDegreeWithoutKernel(settings);
        if (!settings.intercept) {
            throw new InputException("a support vector machine always has an intercept; leave out --intercept none");
        }
        if (settings.like.isEmpty()) {
            return new SvmLearner(kernelChoice(settings, sparse), settings.cost, settings.epsilon);
        }
        if (!(settings.like.get().predictor() instanceof SupportVectorMachine old)
                || old.training().isEmpty()) {
            throw new InputException("--like with --method svm needs a support vector machine that Mercer fitted");
        }
        SvmTraining training = old.training().get();
        return new SvmLearner(
                KernelChoice.fixed(old.kernel()),
                OptionalDouble.of(settings.cost.orElse(training.cost())),
                settings.epsilon.isPresent() ? settings.epsilon : training.epsilon());
    }

    private static Learner linear(Settings settings) {
        refuse(
                settings,
                "--method linear, which has no kernel",
                "kernel",
                "length-scale",
                "centres",
                "cost",
                "epsilon");
        Scale scale = settings.scale.orElse(Scale.NONE);
        if (scale == Scale.RANK || settings.like.isPresent()) {
            throw new InputException("--method linear works in the columns' own units; leave out "
                    + (scale == Scale.RANK ? "--scale rank" : "--like"));
        }
        return new LinearLearner(new PolynomialRegression(
                settings.degree.orElse(1),
                settings.intercept,
                settings.lambda.orElse(0),
                settings.radius,
                scale == Scale.STANDARD));
    }

    private static void refuseDegreeWithoutKernel(Settings settings) {
        if (settings.kernel.isEmpty()) {
            refuse(settings, "this kernel; it is for --method linear or --kernel polynomial", "degree");
        }
    }

    private static KernelChoice kernelChoice(Settings settings, boolean sparse) {
        return new KernelChoice(
                settings.kernel.orElseGet(Gaussian::new), settings.lengthScale, columnScale(settings, sparse));
    }

    private static Recipe recipeOf(Model old) {
        Optional<Recipe> recipe = old.recipe();
        if (recipe.isEmpty() || old.contents().knownRows().sketches().isEmpty()) {
            throw new InputException(
                    "--like needs a model with a kernel that Mercer fitted, but this one's method is " + old.method());
        }
        return recipe.get();
    }

    private static ColumnScale columnScale(Settings settings, boolean sparse) {
        if (settings.scale.isEmpty()) {
            return sparse ? ColumnScale.AS_ENCODED : ColumnScale.TUNED;
        }
        return settings.scale.get() == Scale.RANK ? ColumnScale.RANK : ColumnScale.AS_ENCODED;
    }

    static void refuse(Settings settings, String what, String... options) {
        for (String option : options) {
            if (settings.gave(option)) {
                throw new InputException("--" + option + " does not go with " + what + "; leave one of them out");
            }
        }
    }
}
